//! Which certificates a database's URL makes the program trust.

use crate::support::*;

#[test]
#[ignore = "needs PostgreSQL"]
fn the_servers_certificate_is_checked_as_the_url_says() {
    let setting = |name| std::env::var(name).expect("run this under scripts/with-postgres");
    let (server, roots) = (setting("POSTBOARD_TEST_POSTGRES_TLS"), setting("POSTBOARD_TEST_ROOTS"));
    let folder = Folder::sqlite();
    // The certificate is for 127.0.0.1 alone. `system` is the one root that the system is made to trust.
    for (host, parameters, system, is_accepted) in [
        ("127.0.0.1", "sslmode=require", "wrong", true),
        ("127.0.0.1", "sslmode=require&sslrootcert=right.pem", "wrong", true),
        ("127.0.0.1", "sslmode=require&sslrootcert=wrong.pem", "wrong", false),
        // Unlike libpq.
        ("127.0.0.1", "sslmode=require&sslrootcert=wrong.pem", "right", true),
        ("localhost", "sslmode=require&sslrootcert=right.pem", "wrong", true),
        ("localhost", "sslmode=verify-full&sslrootcert=right.pem", "wrong", false),
        ("127.0.0.1", "sslrootcert=system", "right", true),
        ("127.0.0.1", "sslrootcert=system", "wrong", false),
        ("localhost", "sslrootcert=system", "right", false),
        ("127.0.0.1", "sslmode=require&channel_binding=require", "right", true),
        ("127.0.0.1", "sslmode=require&channel_binding=require", "wrong", false),
        ("127.0.0.1", "sslmode=require&channel_binding=prefer", "wrong", true),
    ] {
        let url = format!("{}/postgres?{parameters}", server.replace("127.0.0.1", host));
        let mut command = postboard(folder.path(), "settings set week-start sunday");
        command.current_dir(&roots).env("POSTBOARD_DATABASE_URL", url);
        let ran = run(command.env("SSL_CERT_FILE", format!("{system}.pem")).env_remove("SSL_CERT_DIR"), "");
        let case = format!("{host}, {parameters}, {system}: {}", ran.stderr);
        assert_eq!(
            (ran.code == Some(0), ran.stderr.contains("certificate")),
            (is_accepted, !is_accepted),
            "{case}"
        );
    }
}

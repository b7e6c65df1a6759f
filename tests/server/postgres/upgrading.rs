//! Upgrading in place. A restore upgrades a SQLite copy instead, and so runs none of PostgreSQL's migrations on any data.

use sqlx::{Connection, PgConnection};

use crate::support::{files::*, *};

#[tokio::test]
#[ignore = "needs PostgreSQL"]
async fn an_earlier_formats_image_is_split_into_parts() {
    let folder = Folder::postgres().await;
    let mut db = PgConnection::connect(folder.url.as_ref().unwrap()).await.unwrap();
    sqlx::migrate!("src/server/db/migrations/postgres").run_to(8, &mut db).await.unwrap();
    sqlx::raw_sql("INSERT INTO images VALUES ('000000000001', 1, 1)").execute(&mut db).await.unwrap();
    let files = [("original", noise(2 * MB + 1)), ("thumbnail", noise(MB))];
    for (size, bytes) in &files {
        let insert = sqlx::query("INSERT INTO image_files VALUES ('000000000001', $1, 'image/gif', $2)");
        insert.bind(size).bind(bytes).execute(&mut db).await.unwrap();
    }
    db.close().await.unwrap();

    let site = Site::on(folder).await;
    let ada = site.set_up().await;
    assert_eq!(site.folder.stored_files().await, [1, 2, 4]);
    for (size, bytes) in files {
        assert!(ada.get(&format!("/api/images/000000000001/{size}")).await.bytes == bytes);
    }
}

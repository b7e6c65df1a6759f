// WebKit passes the system's locale on to the page, even one that is no language.
import { test } from "./support/fixtures.js";

for (const systemLocale of ["C", "C.UTF-8"]) {
  const inLocale = test.extend({ systemLocale: [systemLocale, { scope: "worker" }] });

  inLocale(`the planner starts under LANG=${systemLocale}`, async ({ tab, seed }) => {
    const id = await seed({ title: "Anywhere", date: "2027-01-19" });
    await tab.open();
    await tab.role("heading", "January 2027").expectVisible();
    await tab.day("2027-01-19").card(id).click();
    await tab.field("Title").expectValue("Anywhere");
  });
}

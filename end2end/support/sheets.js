// Spreadsheets to import.
import { fileURLToPath } from "node:url";

export const sample = (name) => fileURLToPath(new URL(`../../tests/spreadsheets/${name}`, import.meta.url));

/** Its date order, one network name and one column need the person's word. */
export const ODD_SHEET = {
  name: "Social plan.csv",
  mimeType: "text/csv",
  buffer: Buffer.from(`Topic,Date,Time,Channel,Caption,Series
Tour,03/04/2029,10:00,LinkedIn,Take the <b>tour</b>.,product
Tour,03/04/2029,10:00,Birdsite,Tour is up.,product
We moved,05/06/2026,12:00,"LinkedIn, X",We moved office. Come and see us by the river.,news
Meetup,after the fair,,X,What should we talk about?,events
`),
};

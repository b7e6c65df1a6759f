// Posts and pictures for tests that need many, or awkward ones.
const TITLES = [
  "A very long title that goes on and on, well past anything that a calendar cell could hope to show in full",
  "مرحبا بالعالم من فريق التسويق",
  "Launch day 🚀🎉👨‍👩‍👧‍👦",
  "Donaudampfschifffahrtsgesellschaftskapitänsmütze",
  "新製品発表会のお知らせ",
];

/** `count` posts spread over a month of 31 days. */
export function crowdedMonth(month, count) {
  const two = (number) => String(number).padStart(2, "0");
  return Array.from({ length: count }, (_, index) => ({
    title: TITLES[index % TITLES.length],
    linkedin: TITLES[(index + 1) % TITLES.length],
    x: "Short",
    labels: [["product", "hiring", "events"][index % 3]],
    date: `${month}-${two((index % 31) + 1)}`,
    time: `${two(6 + Math.floor(index / 31))}:00`,
  }));
}

/** A PNG of one colour, as `setInputFiles` takes it. */
export async function picture(page, colour) {
  const address = await page.evaluate((fill) => {
    const canvas = Object.assign(document.createElement("canvas"), { width: 1200, height: 630 });
    Object.assign(canvas.getContext("2d"), { fillStyle: fill }).fillRect(0, 0, 1200, 630);
    return canvas.toDataURL();
  }, colour);
  return { name: `${colour}.png`, mimeType: "image/png", buffer: Buffer.from(address.split(",")[1], "base64") };
}

// What several tests of the tools share.
export const TOOLS = [
  "create_post",
  "delete_post",
  "get_post",
  "list_posts",
  "plan_posts",
  "schedule_post",
  "unschedule_post",
  "update_post",
];

export const WEBINAR = { title: "Webinar: planning a launch", linkedin: "Join our webinar.", x: "Webinar soon 🚀" };

export const LAUNCH_DAYS = ["2027-01-18", "2027-01-19", "2027-01-20", "2027-01-21", "2027-01-22"];

export const LAUNCH_PLAN = {
  from: "next_week",
  posts: ["Teaser", "It is here", "How we built it", "The tour", "In numbers"].map((title) => ({
    title,
    copy: { linkedin: `${title}, at length.`, x: `${title}, briefly.` },
    labels: ["launch"],
  })),
};

/** Starts a call through the page's own API. `window.cancel()` aborts it, and `window.pending` is its result. */
export function startCall(page, name, input) {
  return page.evaluate(
    async ([tool, values]) => {
      const controller = new AbortController();
      const entry = (await document.modelContext.getTools()).find((listed) => listed.name === tool);
      window.cancel = () => controller.abort();
      window.pending = document.modelContext
        .executeTool(entry, values, { signal: controller.signal })
        .then(JSON.parse, () => "rejected");
    },
    [name, input],
  );
}

export function deferred() {
  const parts = {};
  parts.promise = new Promise((resolve) => (parts.resolve = resolve));
  return parts;
}

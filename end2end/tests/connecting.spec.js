// Connecting accounts and pausing, against a stand-in for LinkedIn and a webhook's receiver.
import { once } from "node:events";
import { createServer } from "node:http";
import { text } from "node:stream/consumers";
import { expect, test as base } from "../support/fixtures.js";
import { BEN, PASSWORD } from "../support/server.js";

const APP_SECRET = "the-apps-secret";

/** A sign-in's code is the person's name, and so is their token. */
function answer(path, { authorization = "" }, body) {
  const [who, form] = [authorization.replace("Bearer ", ""), new URLSearchParams(body)];
  const page = (number) => ({ role: "ADMINISTRATOR", organization: `urn:li:organization:${number}` });
  if (path.endsWith("/accessToken")) return form.get("client_secret") === APP_SECRET && { access_token: form.get("code"), expires_in: 60 * 86_400 };
  if (path.endsWith("/userinfo")) return { sub: who, name: who };
  if (path.endsWith("/organizationAcls")) return { elements: [page(1), page(2)] };
  if (path.includes("/organizations/")) return { localizedName: path.endsWith("1") ? "Acme" : "Acme Labs" };
  return path.endsWith("/hook") && {};
}

const test = base.extend({
  /** The bodies that the webhook has been sent. */
  events: async ({}, use) => use([]),

  newServer: async ({ newServer, events }, use) => {
    const standIn = createServer(async (request, response) => {
      const [path, body] = [request.url.split("?")[0], await text(request)];
      if (path.endsWith("/hook")) events.push(JSON.parse(body));
      const json = answer(path, request.headers, body);
      response.writeHead(json ? 200 : 401).end(JSON.stringify(json || {}));
    });
    await once(standIn.listen(0, "127.0.0.1"), "listening");
    newServer.standIn = `http://127.0.0.1:${standIn.address().port}`;
    await use(newServer);
    standIn.close();
  },
});

const press = (page, name) => page.getByRole("button", { name, exact: true }).click();

/** `localhost` plays LinkedIn's page. It is another site, so the way back shows whether the cookie comes along. */
async function signInAtLinkedIn(page, result) {
  const divert = async (route) => {
    const address = await (await route.fetch()).json();
    await route.fulfill({ json: address.replace("https://www.linkedin.com", `http://localhost:${new URL(page.url()).port}`) });
  };
  const consent = (route) => {
    const query = new URL(route.request().url()).searchParams;
    const back = `${query.get("redirect_uri")}?${new URLSearchParams({ state: query.get("state"), ...result })}`;
    return route.fulfill({ contentType: "text/html", body: `<a href="${back}">Back</a>` });
  };
  await page.route("**/api/connections/*/sign-in", divert, { times: 1 });
  await page.route("http://localhost:*/oauth/**", consent, { times: 1 });
  await press(page, "Sign in at LinkedIn");
  const callback = await page.getByRole("link", { name: "Back", exact: true }).getAttribute("href");
  await page.getByRole("link", { name: "Back", exact: true }).click();
  return callback;
}

async function saveApp(page, secret) {
  await page.getByLabel("Client ID").fill("the-apps-id");
  await page.getByLabel("Client secret").fill(secret);
  await press(page, "Save the app");
}

test("an admin connects a LinkedIn page at the third try, and is warned before the connection ends", async ({ planner, page, server }) => {
  await planner.open("/settings/accounts");
  const linkedin = page.getByRole("region", { name: "Account on LinkedIn" });
  await linkedin.getByRole("link", { name: "Connect" }).click();
  await press(page, "Page");
  await expect(page.getByRole("dialog")).toContainText(`${server.url}/callback/linkedin`);
  await saveApp(page, "mistyped");
  await signInAtLinkedIn(page, { error: "user_cancelled_authorize" });
  await expect(page.getByRole("alert")).toContainText("was cancelled");
  await signInAtLinkedIn(page, { code: "Ada" });
  await expect(page.getByRole("alert")).toContainText("its secret");
  await press(page, "See or replace its set-up");
  await saveApp(page, APP_SECRET);
  const callback = await signInAtLinkedIn(page, { code: "Ada" });

  await page.getByLabel("Acme Labs").check();
  await expect(page).toHaveURL(`${server.url}/connect/linkedin`);
  await planner.doubleClick(page.getByRole("button", { name: "Connect", exact: true }));
  await expect(page.getByRole("dialog")).toContainText(/Connected to Acme Labs.*Leaving another scheduler/);
  await press(page, "Check");
  await expect(page.getByText("The connection works.")).toBeVisible();
  await page.goto(callback);
  await expect(page.getByRole("alert")).toContainText("had been used");
  await press(page, "Done");
  await expect(linkedin).toContainText("Posts as Acme Labs");

  const [id] = await planner.seed({ title: "Spring launch", linkedin: "It is here.", date: "2027-04-01" });
  await planner.open(`/post/${id}`);
  await planner.editor.getByRole("button", { name: "Queue", exact: true }).first().click();
  await expect(page.locator(".banners")).toContainText(/The connection to LinkedIn ends .* 1 queued post will not go out/);
  await planner.open("/settings/accounts");
  await expect(linkedin.getByRole("link", { name: "Spring launch" })).toBeVisible();
  await linkedin.getByRole("link", { name: "Connection" }).click();
  await press(page, "Disconnect");
  const question = page.getByRole("dialog", { name: "Disconnect LinkedIn?" });
  await expect(question).toContainText("1 post will be taken out of the queue");
  await press(question, "Disconnect");
  await expect(page.getByRole("group", { name: "How to connect" })).toBeVisible();
  await expect(page.locator(".banners")).toBeEmpty();
});

test("a founder joins by a link, connects her own profile and limits who may queue for it", async ({ planner, page, join, server }) => {
  server.addUser(BEN);
  await planner.open(`/connect/${server.run(["account", "add", "linkedin", "--name", "Maya"])}`);
  await press(page, "Ask its owner");
  await saveApp(page, APP_SECRET);
  await page.getByLabel("They are not in the team yet").check();
  await press(page, "Make the link");

  const maya = (await join()).page;
  await maya.goto(await page.getByText(/\/join#/).textContent());
  await maya.getByLabel("Name").fill("Maya Chen");
  await maya.getByLabel("Email").fill("maya@example.com");
  await maya.getByLabel("Password").fill(PASSWORD);
  await press(maya, "Create account");
  await expect(maya.getByRole("dialog")).toContainText("You have been asked to connect your own profile");
  await expect(maya).toHaveURL(`${server.url}/connect/linkedin_maya`);
  await signInAtLinkedIn(maya, { code: "Maya" });
  await expect(maya.getByText("Found on LinkedIn: Maya")).toBeVisible();
  await press(maya, "Connect");
  await maya.getByLabel("Only the people I choose").check();
  await maya.getByLabel(BEN.name).check();

  await expect(page.getByRole("dialog")).toContainText("Only Ben Okri may queue for it.");
  await expect(page.getByLabel("Only the people I choose")).toHaveCount(0);
  await maya.goto(`${server.url}/settings/accounts`);
  await maya.getByRole("link", { name: "Connection" }).click();
  await expect(maya.getByLabel(BEN.name)).toBeChecked();
});

test("an admin connects a webhook and tests it, then pauses publishing for everybody to see", async ({ planner, page, join, events }) => {
  const ben = await join(BEN);
  await ben.open("/connect/x");
  await expect(ben.page.getByRole("dialog")).toContainText("An admin connects accounts");
  await planner.open("/connect/x");
  await press(page, "Webhook");
  await page.getByLabel("Webhook address").fill("https://hooks.example.com/hook");
  await planner.doubleClick(page.getByRole("button", { name: "Connect the webhook" }));
  await expect(page.getByText(/^whsec_/)).toBeVisible();
  await press(page, "Send a test event");
  await expect(page.getByText("The webhook took the test event.")).toBeVisible();
  expect(events).toMatchObject([{ type: "webhook.test" }]);
  await press(page, "Done");
  await page.getByRole("link", { name: "Connection" }).click();
  await expect(page.getByRole("dialog")).toContainText("Connected to a webhook at hooks.example.com");
  await expect(page.getByText(/whsec_/)).toHaveCount(0);

  await planner.open();
  await press(page, "Account");
  await press(page, "Pause publishing");
  await expect(ben.page.getByText("Publishing was paused by Ada Byron.")).toBeVisible();
  await expect(ben.page.locator(".banners button")).toHaveCount(0);
  await press(page.locator(".banners"), "Resume publishing");
  await expect(ben.page.getByText("Publishing was paused")).toHaveCount(0);
});

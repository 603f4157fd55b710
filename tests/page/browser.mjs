// Starts `chrome` or `firefox`, for the page's tests and the npm package's.
import { createRequire } from "node:module";

const puppeteer = createRequire(new URL("../../tools/node/", import.meta.url))("puppeteer-core");

const CHROMIUM_FLAGS = ["--disable-gpu", "--disable-component-update"];
// Its sandbox does not start for root, as in a container.
if (process.getuid() === 0) CHROMIUM_FLAGS.push("--no-sandbox");

export const launch = (browser, executablePath) =>
  puppeteer.launch({ browser, executablePath, timeout: 0, args: browser === "chrome" ? CHROMIUM_FLAGS : [] });

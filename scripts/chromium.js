import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { chromium } from "@playwright/test";

const NAMES = ["chromium", "chromium-browser", "google-chrome", "google-chrome-stable"];

const USUAL_PLACES = [
  "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome",
  "/Applications/Chromium.app/Contents/MacOS/Chromium",
  "C:\\Program Files\\Google\\Chrome\\Application\\chrome.exe",
  "C:\\Program Files (x86)\\Microsoft\\Edge\\Application\\msedge.exe",
];

export const NO_CHROMIUM = `The browser tests need Chromium or Chrome, and none was found. Do one of these:
  npx playwright install chromium
  sudo apt-get install chromium
  export CHROMIUM_PATH=/path/to/chrome`;

/** The browser that CHROMIUM_PATH names, else Playwright's own, else the machine's. */
export function findChromium() {
  const { CHROMIUM_PATH, PATH = "" } = process.env;
  const onPath = NAMES.flatMap((name) => PATH.split(delimiter).map((folder) => join(folder, name)));
  const places = CHROMIUM_PATH ? [CHROMIUM_PATH] : [chromium.executablePath(), ...onPath, ...USUAL_PLACES];
  return places.find((path) => existsSync(path));
}

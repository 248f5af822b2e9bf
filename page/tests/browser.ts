// The built page, and the Chromium to open it in: $CHROMIUM, or the one on the PATH.

import { execSync } from "node:child_process";

export const PAGE = new URL("../../target/page/minefinder.html", import.meta.url).href;

export const LAUNCH = {
  executablePath: process.env.CHROMIUM ?? execSync("command -v chromium", { encoding: "utf8" }).trim(),
  args: ["--disable-gpu", "--disable-quic"],
};

// Packs the extension with TELL's wheel and with uv, which installs that wheel on the writer's computer.
//
//   node pack.mjs            tell.vsix, for this computer
//   node pack.mjs --release  the wheel, the source archive and the extension for each platform, in ../../dist

import { execFileSync } from "node:child_process";
import { cpSync, existsSync, readdirSync, readFileSync, rmSync } from "node:fs";
import { createVSIX } from "@vscode/vsce";

const UV_VERSION = "0.14.0";
/** VS Code's name for each platform, and the tag of uv's wheel for it. */
const PLATFORMS = {
  "linux-x64": "manylinux2014_x86_64",
  "linux-arm64": "manylinux2014_aarch64",
  "darwin-x64": "macosx_11_0_x86_64",
  "darwin-arm64": "macosx_11_0_arm64",
  "win32-x64": "win_amd64",
  // Not all of TELL's dependencies are built for Windows on ARM, so it runs under emulation there.
  "win32-arm64": "win_amd64",
};
const HERE = `${process.platform}-${process.arch}`;
const PYTHON = process.env.PYTHON ?? (process.platform === "win32" ? "py" : "python3");
const release = process.argv.includes("--release");
const { version } = JSON.parse(readFileSync("package.json", "utf8"));

const run = (program, ...args) => execFileSync(program, args, { stdio: "inherit" });

/** The folder that holds uv's own package for this platform. */
function uvFor(platform) {
  const folder = `build/uv-${UV_VERSION}-${PLATFORMS[platform]}`;
  if (!existsSync(folder)) {
    const only = ["--platform", PLATFORMS[platform], "--only-binary", ":all:"];
    run(PYTHON, "-m", "pip", "install", "--quiet", ...only, "--target", folder, `uv==${UV_VERSION}`);
  }
  return folder;
}

const output = release ? "../../dist" : "build/dist";
run(`${uvFor(HERE)}/bin/uv`, "build", "--quiet", "--system-certs", "--clear", "--out-dir", output, "../..");
const wheel = readdirSync(output).find((name) => name.endsWith(".whl"));

for (const target of release ? Object.keys(PLATFORMS) : [HERE]) {
  const uv = target.startsWith("win32") ? "uv.exe" : "uv";
  rmSync("dist/carried", { recursive: true, force: true });
  cpSync(`${output}/${wheel}`, `dist/carried/${wheel}`);
  cpSync(`${uvFor(target)}/bin/${uv}`, `dist/carried/${uv}`);
  cpSync(`${uvFor(target)}/uv-${UV_VERSION}.dist-info/licenses`, "dist/carried/uv-licenses", { recursive: true });
  cpSync("../../examples/launch-plan.md", "dist/carried/sample.md");
  const packagePath = release ? `${output}/tell-${version}-${target}.vsix` : "tell.vsix";
  await createVSIX({ target, packagePath, dependencies: false, allowMissingRepository: true, skipLicense: true });
}

// The extension's own copy of the server. The uv that it carries installs the wheel that it carries, in its storage.

import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, readdirSync, statSync } from "node:fs";
import { rm } from "node:fs/promises";
import { basename, join } from "node:path";
import { createInterface } from "node:readline";
import { CancellationToken, ExtensionContext, LogOutputChannel, ProgressLocation, window } from "vscode";
import { programIn, whyNotTell } from "./program";

/** ONNX Runtime has wheels for these on every platform. uv downloads one if the computer has none. */
const PYTHONS = ">=3.11,<3.14";

/** What uv may say, and what that means for a writer. The first that fits is shown. */
const CAUSES: [RegExp, string][] = [
  [/no space left|not enough space/i, "the disk is full. TELL needs about 500 MB."],
  [/certificate/i, "a certificate is not trusted. If your network has its own, set SSL_CERT_FILE to that file."],
  [/\b40[137] [A-Z]/, "the download was refused. Your network may block the site. The log has its address."],
  [/\b(429|5\d\d) [A-Z]/, "the download site is not working. Try again later."],
  [/response body|connection (closed|reset)|timed out|timeout/i, "the download was cut off. Check your connection."],
  [/error sending request/i, "the download site cannot be reached. Check your connection."],
  [/no solution found/i, "a package that it needs is not available for this computer."],
];

export class OwnServer {
  installing = false;
  private readonly carried: string;
  private readonly storage: string;
  private readonly wheel: string;
  /** Each build of the wheel gets a folder of its own, so a failed update leaves the earlier server as it was. */
  private readonly folder: string;

  constructor(context: ExtensionContext, private readonly log: LogOutputChannel) {
    this.carried = context.asAbsolutePath("dist/carried");
    this.storage = context.globalStorageUri.fsPath;
    this.wheel = join(this.carried, readdirSync(this.carried).find((name) => name.endsWith(".whl"))!);
    this.folder = join(this.storage, `server-${context.extension.packageJSON.version}-${statSync(this.wheel).size}`);
  }

  /** That of this version of the extension, or else an earlier one's. uv writes it last, so its install is whole. */
  get program(): string | undefined {
    return [this.folder, ...this.otherFolders()].map((folder) => programIn(join(folder, "bin"))).find(existsSync);
  }

  get outdated(): boolean {
    return this.program !== undefined && !this.program.startsWith(join(this.folder, "bin"));
  }

  /** Shows its progress. If the writer cancels it, it is not done and there is no cause. */
  async install(title: string): Promise<{ done: boolean; cause?: string }> {
    return window.withProgress({ location: ProgressLocation.Notification, title, cancellable: true }, async (progress, cancel) => {
      this.installing = true;
      // A server stops working when the Python that it was made from is removed.
      await this.removeUnlessItRuns();
      const said = await this.runUv((message) => progress.report({ message }), cancel).catch(String);
      this.log.info(said);
      const done = await this.removeUnlessItRuns();
      this.installing = false;
      const cause = CAUSES.find(([words]) => words.test(said))?.[1] ?? "the log has the cause.";
      return { done, cause: cancel.isCancellationRequested ? undefined : cause };
    });
  }

  /** Removes earlier servers, and the downloads that were kept for another try. A file in use is left for next time. */
  async tidy(): Promise<void> {
    const spent = this.otherFolders().filter((folder) => basename(folder) !== "python");
    await Promise.allSettled(spent.map((folder) => rm(folder, { recursive: true })));
  }

  private otherFolders(): string[] {
    const names = existsSync(this.storage) ? readdirSync(this.storage) : [];
    return names.map((name) => join(this.storage, name)).filter((folder) => folder !== this.folder);
  }

  /** Gives whether it runs. */
  private async removeUnlessItRuns(): Promise<boolean> {
    const why = await whyNotTell(programIn(join(this.folder, "bin")));
    if (why !== undefined) {
      await rm(this.folder, { recursive: true, force: true, maxRetries: 5 }).catch((error) => this.log.error(error));
    }
    return why === undefined;
  }

  /** Gives all that uv said. */
  private async runUv(report: (message: string) => void, cancel: CancellationToken): Promise<string> {
    const env = {
      ...process.env,
      UV_TOOL_DIR: this.folder,
      UV_TOOL_BIN_DIR: join(this.folder, "bin"),
      UV_CACHE_DIR: join(this.storage, "downloads"),
      UV_PYTHON_INSTALL_DIR: join(this.storage, "python"),
    };
    const args = ["tool", "install", "--color", "never", "--system-certs", "--no-build", "--python", PYTHONS, this.wheel];
    const uv = spawn(programIn(this.carried, "uv"), args, { cwd: this.carried, env, windowsHide: true });
    cancel.onCancellationRequested(() => uv.kill());
    let said = "";
    report(progressOf(said));
    createInterface(uv.stderr).on("line", (line) => {
      said += `${line}\n`;
      report(progressOf(said));
    });
    await once(uv, "close");
    return said;
  }
}

/** uv prints a line when it starts on a large file, with its size, and another when it has that file. */
function progressOf(said: string): string {
  const sizes = new Map([...said.matchAll(/Downloading (\S+) .*?([\d.]+)MiB/g)].map(([, name, size]) => [name, Number(size) * 1.049]));
  const arrived = [...said.matchAll(/Downloaded (\S+)/g)].map(([, name]) => sizes.get(name) ?? 0);
  const [done, all] = [arrived, [...sizes.values()]].map((each) => Math.round(each.reduce((sum, size) => sum + size, 0)));
  return said.includes("Prepared") ? "installing" : all ? `downloaded ${done} of ${all} MB` : "finding what to download";
}

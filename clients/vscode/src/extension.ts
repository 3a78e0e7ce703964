// Starts the server when there is work for it, and again when the choice of program or of a model for rewrites changes.

import { readFileSync } from "node:fs";
import { commands, ExtensionContext, languages, LogOutputChannel, TextDocument, window, workspace } from "vscode";
import { DidChangeConfigurationNotification, LanguageClient, State } from "vscode-languageclient/node";
import { createClient, PROSE, SOURCE } from "./client";
import { offerDownload } from "./download";
import { mayBeIncluded } from "./included";
import { OwnServer } from "./ownServer";
import { chosenProgram, findProgram, pickProgram, whyNotTell } from "./program";
import { runReport } from "./report";
import { serveRewrites } from "./rewrite";
import { forgetToggles, toggle } from "./settings";
import { showShading } from "./shading";
import { NOT_SET_UP, Status, Statuses } from "./status";
import { showStatusBar } from "./statusBar";

let client: LanguageClient | undefined;

export async function activate(context: ExtensionContext): Promise<void> {
  const log = window.createOutputChannel("TELL", { log: true });
  const statuses = new Statuses();
  const own = new OwnServer(context, log);
  const walkthrough = `${context.extension.id}#start`;

  let starting: Promise<void> | undefined;
  const restart = () => (starting = (starting ?? Promise.resolve()).then(() => start(log, statuses, own)));
  const startIfNeeded = () => starting ?? (workspace.textDocuments.some(needsServer) ? restart() : undefined);

  async function connect(): Promise<LanguageClient | undefined> {
    await starting;
    await (client?.isRunning() || restart());
    return client;
  }

  async function setUp(): Promise<void> {
    if (own.installing) {
      return;
    }
    // A program of the writer's own would win, so there is nothing to install.
    if (chosenProgram() || (await firstThatRuns([findProgram()], log))) {
      return void (await connect());
    }
    const job = own.outdated ? "update" : "setup";
    const { done, cause } = await own.install(`TELL ${job}`);
    if (done) {
      await restart();
      // If the walkthrough is in front, it moves on to its next step.
      void commands.executeCommand("walkthroughs.selectStep", `${walkthrough}#sample`);
    } else if (cause) {
      offer(window.showErrorMessage, `TELL ${job} failed: ${cause}`, { Retry: "tell.setUp", "Show Log": "tell.showLog" });
    }
  }

  async function openSample(): Promise<void> {
    // The editor wraps lines by itself, so each paragraph becomes one line.
    const content = readFileSync(context.asAbsolutePath("dist/carried/sample.md"), "utf8").replace(/(?<=\S)\r?\n *(?=\w)/g, " ");
    await window.showTextDocument(await workspace.openTextDocument({ language: "markdown", content }));
  }

  function flip(key: string, layer: "inlayHints" | "heatMap"): void {
    const document = window.activeTextEditor?.document;
    toggle(key, document?.uri, statuses.of(document)?.[layer] ?? false);
    announceSettings();
  }

  context.subscriptions.push(
    log,
    statuses,
    showStatusBar(statuses),
    showShading(statuses, () => client),
    offerDownload(statuses, connect),
    serveRewrites(),
    commands.registerCommand("tell.setUp", setUp),
    commands.registerCommand("tell.setPath", pickProgram),
    commands.registerCommand("tell.openSample", openSample),
    commands.registerCommand("tell.showReport", () => runReport(connect)),
    commands.registerCommand("tell.restart", restart),
    commands.registerCommand("tell.showLog", () => log.show()),
    commands.registerCommand("tell.toggleHints", () => flip("inlay_hints", "inlayHints")),
    commands.registerCommand("tell.toggleHeatMap", () => flip("heat_map", "heatMap")),
    workspace.onDidOpenTextDocument(startIfNeeded),
    workspace.onDidSaveTextDocument(startIfNeeded),
    workspace.onDidGrantWorkspaceTrust(() => starting && restart()),
    workspace.onDidChangeConfiguration((change) => {
      forgetToggles((key) => change.affectsConfiguration(`tell.${key}`));
      if (change.affectsConfiguration("tell.path") || change.affectsConfiguration("tell.rewrite")) {
        void (starting && restart());
      } else if (change.affectsConfiguration("tell")) {
        announceSettings();
      }
    }),
  );
  await startIfNeeded();
  // VS Code opens a walkthrough by itself only after some ways of installing. With a draft open, a notice offers the setup.
  if (!starting && !findProgram() && !own.program && !context.globalState.get("welcomed")) {
    void context.globalState.update("welcomed", true);
    void commands.executeCommand("workbench.action.openWalkthrough", walkthrough);
  }
}

export async function deactivate(): Promise<void> {
  const stopping = client;
  client = undefined;
  // A client that never started refuses to stop.
  await stopping?.dispose().catch(() => {});
}

function needsServer(document: TextDocument): boolean {
  return languages.match(PROSE, document) > 0 || (languages.match(SOURCE, document) > 0 && mayBeIncluded(document.fileName));
}

function announceSettings(): void {
  if (client?.isRunning()) {
    void client.sendNotification(DidChangeConfigurationNotification.type, { settings: null });
  }
}

/** The first of these that is there and is TELL. */
async function firstThatRuns(programs: (string | undefined)[], log: LogOutputChannel): Promise<string | undefined> {
  for (const program of programs.filter((each) => each !== undefined)) {
    const why = await whyNotTell(program);
    if (why === undefined) {
      return program;
    }
    log.error(`${program} --version: ${why}`);
  }
  return undefined;
}

async function start(log: LogOutputChannel, statuses: Statuses, own: OwnServer): Promise<void> {
  await deactivate();
  const found = findProgram();
  const program = await firstThatRuns(chosenProgram() ? [found] : [found, own.program], log);
  if (program === undefined && chosenProgram()) {
    statuses.reset(`TELL's setting tell.path names ${found ? "another program" : "no program"}.`);
    const buttons = { "Set Path": "tell.setPath", Retry: "tell.restart", "Show Log": "tell.showLog" };
    return offer(window.showErrorMessage, `${statuses.trouble} Choose the tell program, or empty that setting.`, buttons);
  }
  if (program === undefined) {
    statuses.reset(NOT_SET_UP);
    const message = "Set up TELL? It downloads about 100 MB, and Python if you have none. If you have the tell program already, choose Set Path.";
    return own.installing ? undefined : offer(window.showInformationMessage, message, { "Set Up": "tell.setUp", "Set Path": "tell.setPath" });
  }
  log.info(`Starting ${program}`);
  if (program === own.program) {
    void (own.outdated ? commands.executeCommand("tell.setUp") : own.tidy());
  }
  client = createClient(program, log);
  client.onNotification("tell/status", (news: { uri: string; status: Status | null }) =>
    statuses.update(news.uri, news.status),
  );
  client.onDidChangeState(({ newState }) => {
    const alive = newState === State.Starting || newState === State.Running;
    statuses.reset(alive ? undefined : "The server is not running.");
    void commands.executeCommand("setContext", "tell.running", newState === State.Running);
  });
  // The client has told the writer why already.
  await client.start().catch(() => {});
}

/** A notice whose buttons each run a command. */
function offer(show: typeof window.showErrorMessage, message: string, buttons: Record<string, string>): void {
  void show(message, ...Object.keys(buttons)).then((pressed) => pressed && commands.executeCommand(buttons[pressed]!));
}

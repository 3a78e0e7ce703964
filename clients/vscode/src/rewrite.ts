// Asks for a rewrite, and shows it as a diff beside the document. The server applies it, once it is accepted.

import { commands, Disposable, ProgressLocation, TabInputTextDiff, Uri, ViewColumn, window, workspace } from "vscode";
import { LanguageClient } from "vscode-languageclient/node";
import { execute, executeWithProgress } from "./execute";

interface Rewrite {
  uri: string;
  id: string;
  before: string;
  after: string;
  note: string;
}

const SCHEME = "tell-rewrite";
const ANSWERS = { Accept: "tell.acceptRewrite", Refuse: "tell.refuseRewrite" };

/** By id. */
const shown = new Map<string, Rewrite & { closeNotice?: () => void }>();

export const REWRITE_COMMANDS = ["tell.rewrite", "tell.showRewrite", ...Object.values(ANSWERS)];

export function serveRewrites(): Disposable {
  return workspace.registerTextDocumentContentProvider(SCHEME, {
    provideTextDocumentContent: (side) => shown.get(side.query)?.[side.path.startsWith("/before") ? "before" : "after"],
  });
}

/** A quick fix brings its own arguments. The palette brings none, and a button on the diff brings the diff's URI. */
export async function runRewriteCommand(client: LanguageClient, command: string, args: unknown[]): Promise<void> {
  const fromQuickFix = typeof args[0] === "string";
  if (command === "tell.rewrite") {
    const editor = window.activeTextEditor;
    const cursor = [editor?.document.uri.toString(), editor?.selection.start.line, editor?.selection.start.character];
    return show(client, await executeWithProgress(async () => client, "TELL rewrite", command, fromQuickFix ? args : cursor));
  }
  if (command === "tell.showRewrite") {
    return show(client, await execute(client, command, args));
  }
  const rewrite = args[0] instanceof Uri ? shown.get(args[0].query) : undefined;
  const [uri, id] = rewrite ? [rewrite.uri, rewrite.id] : args;
  await execute(client, command, [uri, id]);
  await close((each) => each.id === id);
}

async function show(client: LanguageClient, rewrite: Rewrite | undefined): Promise<void> {
  if (!rewrite) {
    return;
  }
  await close((each) => each.uri === rewrite.uri);
  shown.set(rewrite.id, rewrite);
  const side = (name: string) => Uri.from({ scheme: SCHEME, path: `/${name}.${SCHEME}`, query: rewrite.id });
  // The writer may have gone on typing, so the keys stay where they are.
  const options = { viewColumn: ViewColumn.Beside, preserveFocus: true, preview: false };
  await commands.executeCommand("vscode.diff", side("before"), side("after"), "Suggested rewrite", options);
  // Only a notice of progress can be taken down again, and that has links in place of buttons.
  const args = [rewrite.uri, rewrite.id];
  const link = (answer: keyof typeof ANSWERS) => `[${answer}](command:${ANSWERS[answer]}?${encode(args)})`;
  const title = `${link("Accept")} or ${link("Refuse")} the rewrite. ${rewrite.note}`;
  void window.withProgress({ location: ProgressLocation.Notification, title, cancellable: true }, (progress, cancel) => {
    progress.report({ increment: 100 });
    cancel.onCancellationRequested(() => runRewriteCommand(client, ANSWERS.Refuse, args));
    return new Promise<void>((closeNotice) => shown.set(rewrite.id, { ...rewrite, closeNotice }));
  });
}

/** A bracket in a file's name would end the link. */
function encode(args: string[]): string {
  return encodeURIComponent(JSON.stringify(args)).replaceAll("(", "%28").replaceAll(")", "%29");
}

async function close(matches: (rewrite: Rewrite) => boolean): Promise<void> {
  const ids = [...shown.values()].filter(matches).map(({ id }) => id);
  const tabs = window.tabGroups.all.flatMap((group) => group.tabs);
  await window.tabGroups.close(
    tabs.filter(({ input }) => input instanceof TabInputTextDiff && ids.includes(input.modified.query)),
  );
  for (const id of ids) {
    shown.get(id)?.closeNotice?.();
    shown.delete(id);
  }
}

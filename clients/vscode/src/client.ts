// The connection to the server.

import { commands, LogOutputChannel, Uri, window } from "vscode";
import { LanguageClient, Middleware, RevealOutputChannelOn, StaticFeature } from "vscode-languageclient/node";
import { workingFolder } from "./program";
import { REWRITE_COMMANDS, runRewriteCommand } from "./rewrite";
import { chosenSettings, rewriteServer } from "./settings";

// The file types that TELL checks. Each language also needs its line under activationEvents in package.json.
const LANGUAGES = [
  "markdown", "mdx", "quarto", "rmd", "skill", "prompt", "instructions", "chatagent",
  "restructuredtext", "asciidoc", "latex", "org", "html", "git-commit",
];
// The server checks the comments in these only when the settings include the file.
const SOURCE_LANGUAGES = [
  "c", "cpp", "csharp", "css", "dart", "go", "haskell", "java", "javascript", "javascriptreact", "julia",
  "kotlin", "lua", "php", "python", "r", "ruby", "rust", "scala", "shellscript", "sql", "swift", "typescript", "typescriptreact",
];
// VS Code calls every file that it does not know plain text, logs and keys among them, so there the suffix decides.
const SUFFIXES = ["md", "markdown", "mdx", "mdown", "mkd", "qmd", "rmd", "txt", "text", "rst", "rest", "adoc", "asc", "asciidoc", "org"];

const inAnyCase = (suffix: string) => suffix.replace(/[a-z]/g, (letter) => `[${letter}${letter.toUpperCase()}]`);

// The server looks whether a file without a suffix holds prose. A glob can only say "no dot" for each length of name.
const NO_SUFFIX = Array.from({ length: 64 }, (_, length) => `**/${"[!.]".repeat(length + 1)}`);

export const PROSE = [
  ...LANGUAGES.map((language) => ({ scheme: "file", language })),
  ...SUFFIXES.map((suffix) => ({ scheme: "file", language: "plaintext", pattern: `**/*.${inAnyCase(suffix)}` })),
  ...NO_SUFFIX.map((pattern) => ({ scheme: "file", language: "plaintext", pattern })),
  ...[...LANGUAGES, "plaintext"].map((language) => ({ scheme: "untitled", language })),
];

export const SOURCE = SOURCE_LANGUAGES.map((language) => ({ scheme: "file", language }));

/** The server does not check these. It needs their unsaved text, so that a quick fix does not clash with it. */
const SETTINGS_FILES = { scheme: "file", pattern: "**/{tell,pyproject}.toml" };

const additionsToTheProtocol: StaticFeature = {
  fillClientCapabilities(capabilities) {
    capabilities.experimental = {
      tellStatus: true, tellDrawsPassages: true, tellShowsMessages: true, tellButtons: true, tellShowsRewrites: true,
      tellShowsLists: true, tellAsksToDownload: true,
    };
  },
  initialize() {},
  getState: () => ({ kind: "static" }),
  clear() {},
};

const middleware = (client: () => LanguageClient): Middleware => ({
  workspace: {
    configuration: ({ items }) => items.map(({ scopeUri }) => chosenSettings(scopeUri ? Uri.parse(scopeUri) : undefined)),
  },
  window: {
    async showDocument({ uri, external }) {
      // The one external document is the report, which report.ts shows when the command answers.
      if (!external) {
        await window.showTextDocument(Uri.parse(uri), { preview: true });
      }
      return { success: true };
    },
  },
  executeCommand(command, args, next) {
    if (command === "tell.report") {
      return commands.executeCommand("tell.showReport");
    }
    if (REWRITE_COMMANDS.includes(command)) {
      return runRewriteCommand(client(), command, args);
    }
    // From the palette or the status bar, the arithmetic is that of the document in front.
    const inFront = command === "tell.arithmetic" && typeof args[0] !== "string";
    return next(command, inFront ? [window.activeTextEditor?.document.uri.toString()] : args);
  },
  // shading.ts draws the heat map. As semantic tokens it could only change the colour of the text.
  provideDocumentSemanticTokens: () => undefined,
});

export function createClient(program: string, log: LogOutputChannel): LanguageClient {
  const documentSelector = [...PROSE, ...SOURCE, SETTINGS_FILES];
  const client: LanguageClient = new LanguageClient(
    "tell",
    "TELL",
    { command: program, args: ["lsp"], options: { cwd: workingFolder() } },
    {
      documentSelector,
      initializationOptions: { rewrite: rewriteServer() },
      outputChannel: log,
      revealOutputChannelOn: RevealOutputChannelOn.Never,
      middleware: middleware(() => client),
    },
  );
  client.registerFeature(additionsToTheProtocol);
  client.onRequest("tell/choose", async ({ message, titles }: { message: string; titles: string[] }) => {
    return (await window.showQuickPick(titles, { placeHolder: message })) ?? null;
  });
  return client;
}

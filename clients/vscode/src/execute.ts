// Runs one of the server's commands. A failure is shown as one warning, and the answer is then undefined.
// Given `retry`, it is shown as an error with a Retry button, which stays until it is answered.

import { randomUUID } from "node:crypto";
import { CancellationToken, ProgressLocation, window } from "vscode";
import { ExecuteCommandRequest, LanguageClient, LSPErrorCodes, ResponseError, WorkDoneProgress } from "vscode-languageclient/node";

export async function execute<T>(
  client: LanguageClient,
  command: string,
  args: unknown[],
  workDoneToken?: string,
  cancel?: CancellationToken,
  retry?: () => unknown,
): Promise<T | undefined> {
  try {
    return await client.sendRequest(ExecuteCommandRequest.type, { command, arguments: args, workDoneToken }, cancel);
  } catch (error) {
    const cancelled = error instanceof ResponseError && error.code === LSPErrorCodes.RequestCancelled;
    if (!cancelled && !cancel?.isCancellationRequested) {
      // VS Code makes a link of [this](command:...), and the message may quote a stranger's words.
      const message = (error as Error).message.replaceAll("](", "] (");
      void (retry ? window.showErrorMessage(message, "Retry").then((pressed) => pressed && retry()) : window.showWarningMessage(message));
    }
    return undefined;
  }
}

/** With a notification that shows how far it has got, and has a Cancel button. */
export async function executeWithProgress<T>(
  connect: () => Promise<LanguageClient | undefined>,
  title: string,
  command: string,
  args: unknown[] = [],
  retry?: () => unknown,
): Promise<T | undefined> {
  return window.withProgress({ location: ProgressLocation.Notification, title, cancellable: true }, async (progress, cancel) => {
    const client = await connect();
    if (!client?.isRunning()) {
      return undefined;
    }
    let reached = 0;
    const token = randomUUID();
    const listener = client.onProgress(WorkDoneProgress.type, token, (step) => {
      const percentage = step.kind === "end" ? 100 : (step.percentage ?? reached);
      progress.report({ message: step.message, increment: percentage - reached || undefined });
      reached = percentage;
    });
    return execute<T>(client, command, args, token, cancel, retry).finally(() => listener.dispose());
  });
}

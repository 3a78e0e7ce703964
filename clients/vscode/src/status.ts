// What the server last said of each document, in its `tell/status` notifications.

import { Disposable, EventEmitter, TextDocument, workspace } from "vscode";

export interface Status {
  summary: string;
  counts: string;
  /** The first and last line of each passage, counted from 1. */
  passageLines: [number, number][];
  inlayHints: boolean;
  heatMap: boolean;
  heatMapKey: string | null;
  /** The size of the models that are missing, such as "about 630 MB". */
  download: string | null;
  provisional: boolean;
  modelFailure: string | null;
}

export const NOT_SET_UP = "TELL is not set up yet.";

export class Statuses implements Disposable {
  private readonly byUri = new Map<string, Status | null>();
  private readonly changes = new EventEmitter<string | undefined>();
  private readonly closing = workspace.onDidCloseTextDocument(({ uri }) => this.byUri.delete(uri.toString()));

  /** Gives the URI of the document whose status has changed, or nothing when all have. */
  readonly onDidChange = this.changes.event;
  /** Why the server is not running. */
  trouble: string | undefined;

  of(document: TextDocument | undefined): Status | undefined {
    return this.byUri.get(document?.uri.toString() ?? "") ?? undefined;
  }

  update(uri: string, status: Status | null): void {
    this.byUri.set(uri, status);
    this.changes.fire(uri);
  }

  /** The server has started or stopped. */
  reset(trouble?: string): void {
    this.byUri.clear();
    this.trouble = trouble;
    this.changes.fire(undefined);
  }

  dispose(): void {
    this.closing.dispose();
    this.changes.dispose();
  }
}

import { useRef, useState } from "preact/hooks";
import { api, unwrap } from "../../../api/client";
import type { Schema } from "../../../api/types";
import { useLoad } from "../../../ui/hooks";

export type Preview = Schema<"api.v1.PreviewSheetResponse">;
export type Role = Schema<"api.v1.ColumnRole">;

interface Request {
  text?: string;
  /** In base64. */
  file?: string;
  encoding?: string;
  columns?: Schema<"api.v1.ColumnChoiceInput">[];
  answers?: Record<string, string>;
}

const TYPING_MS = 300;
/** A byte over the server's limit is enough for it to say that the file is too large. */
const MOST_BYTES_SENT = 2 * 2 ** 20 + 1;
const ABOUT_ROWS = /^(row|section|repeat|fault)-/;

function base64(file: Blob): Promise<string> {
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve(String(reader.result).split(",")[1] ?? "");
    reader.onerror = () => reject(reader.error);
    reader.readAsDataURL(file.slice(0, MOST_BYTES_SENT));
  });
}

/**
 * A sheet, the organiser's choices about it, and the server's reading of both.
 * `preview` stays in sight while the next loads, and `current` says whether it still holds.
 */
export function useSheet(id: string, usernames: boolean) {
  const [request, setRequest] = useState<Request>({});
  const [fileName, setFileName] = useState("");
  const last = useRef<Preview | undefined>(undefined);
  const { data, error, reload } = useLoad(
    async (signal) => {
      if (request.file === undefined && !request.text?.trim()) return undefined;
      if (!request.answers && request.text) await new Promise((resolve) => setTimeout(resolve, TYPING_MS));
      if (signal.aborted) return undefined;
      const presumed = usernames ? [{ column: "1", role: "username" as const }] : [];
      const body = { ...request, columns: [...presumed, ...(request.columns ?? [])] };
      return unwrap(
        api.POST("/v1/tournaments/{id}/sheet-preview", { params: { path: { id } }, body, signal }),
      );
    },
    [id, request, usernames],
  );
  if (data) last.current = data;

  /** Answers go by line, so none outlives its sheet. */
  function open(sheet: Request, name = "") {
    if (!sheet.text?.trim() || fileName) last.current = undefined;
    setFileName(name);
    setRequest(sheet);
  }

  const { text = "", answers = {}, columns = [], encoding = "" } = request;
  return {
    text,
    fileName,
    encoding,
    answers,
    preview: last.current,
    current: data !== undefined,
    error,
    reload,
    paste: (pasted: string) => open({ text: pasted }),
    upload: async (file: File) => open({ file: await base64(file) }, file.name),
    chooseEncoding: (chosen: string) => setRequest({ file: request.file, encoding: chosen }),
    chooseRole(number: number, role: Role) {
      const others = columns.filter(({ column }) => column !== String(number));
      // A column that was given this role before loses it, and is not read by its heading instead.
      const kept = others.map((each) => (each.role === role ? { column: each.column } : each));
      const chosen = role === "unspecified" ? {} : { role };
      setRequest({
        ...request,
        columns: [...kept, { column: String(number), ...chosen }],
        answers: answers.encoding ? { encoding: answers.encoding } : {},
      });
    },
    answer(question: string, option: string) {
      // Another reading of the whole sheet gives its rows other names, which the organiser has not seen.
      const kept = Object.entries(answers).filter(
        ([key]) => ABOUT_ROWS.test(question) || !ABOUT_ROWS.test(key),
      );
      setRequest({ ...request, answers: { ...Object.fromEntries(kept), [question]: option } });
    },
  };
}

export type Sheet = ReturnType<typeof useSheet>;

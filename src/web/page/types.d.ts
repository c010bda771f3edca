// What the scripts share with the engine (src/web/book.h) and with the address.

declare const ENGINE_GZIP_BASE64: string;

/** Everything that the address holds. An empty string is the default. */
interface State {
  id: string;
  lang: string;
  detail: string;
  theme: string;
  size: string;
  /** The example that the editor shows. */
  file: string;
  set: Map<string, string>;
  edits: Map<string, string>;
  /** Steps, counted from 0 through the whole page. */
  closed: Set<number>;
}

interface Knob {
  name: string;
  label: string;
  value: number | null;
  low: number | null;
  high: number | null;
  whole: boolean;
}

interface Fault {
  message: string;
  hint: string;
  file: string;
  line: number;
  column: number;
}

interface Derived {
  error: Fault | null;
  knobs: Knob[];
  sources: Record<string, string>;
}

interface Contents {
  chapters: { id: string; title: string; part: number; examples: string[] }[];
  examples: { id: string; title: string }[];
  formulas: { id: string; title: string }[];
  parts: string[];
  words: Record<string, string>;
}

interface Reply<Head> {
  head: Head;
  page: string;
}

interface EngineExports {
  memory: WebAssembly.Memory;
  _initialize(): void;
  fw_book_request(size: number): number;
  fw_book_reply(): number;
  strlen(at: number): number;
}

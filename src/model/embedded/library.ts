/** The part of node-llama-cpp that we use. It is installed on first need, so its own types are not at hand. */
export interface Library {
  getLlama(options: { build: 'never'; logLevel: 'disabled'; progressLogs: false }): Promise<Llama>;
  resolveChatWrapper(model: LoadedModel, options: { customWrapperSettings: object; warningLogs: false }): ChatWrapper;
  LlamaChat: new (options: { contextSequence: Sequence; chatWrapper: ChatWrapper }) => Chat;
}

export interface Llama {
  gpu: string | false;
  cpuMathCores: number;
  maxThreads: number;
  loadModel(options: { modelPath: string; loadSignal: AbortSignal; useMmap?: boolean }): Promise<LoadedModel>;
  createGrammarForJsonSchema(schema: unknown): Promise<object>;
  dispose(): Promise<void>;
}

export interface LoadedModel {
  trainContextSize: number;
  fileInfo: { metadata: { tokenizer?: { chat_template?: string } } };
  fileInsights: { totalParameters: number };
  tokenizer: unknown;
  tokenize(text: string): number[];
  /** `lastTokens` decide whether the text begins with a space. */
  detokenize(tokens: number[], specialTokens: false, lastTokens: number[]): string;
  isEogToken(token: number): boolean;
  createContext(options: { contextSize: { min: number; max: number }; threads: number }): Promise<Context>;
}

interface Context {
  contextSize: number;
  getSequence(): Sequence;
}

/** The tokens that have been evaluated, and their cache. */
export interface Sequence {
  nextTokenIndex: number;
  adaptStateToTokens(tokens: number[], allowShift: false): Promise<void>;
  evaluateWithoutGeneratingNewTokens(tokens: number[]): Promise<void>;
  /** Gives a result at the index of each token that asks for one. */
  controlledEvaluate(
    tokens: (number | [number, { generateNext: { probabilities: true; options: Sampling } }])[],
  ): Promise<({ next: { probabilities?: Map<number, number> } } | undefined)[]>;
}

interface Sampling {
  temperature: number;
  topK: number;
  topP: number;
  minP: number;
}

export type HistoryItem = { type: 'system' | 'user'; text: string } | { type: 'model'; response: string[] };

interface ChatWrapper {
  generateContextState(options: { chatHistory: HistoryItem[] }): {
    contextText: { tokenize(tokenizer: unknown): number[] };
  };
}

interface Chat {
  generateResponse(
    history: HistoryItem[],
    options: Sampling & {
      maxTokens: number;
      seed: number;
      repeatPenalty: false;
      grammar?: object;
      signal: AbortSignal;
      onResponseChunk(chunk: { type?: 'segment'; text: string; tokens: number[] }): void;
    },
  ): Promise<{ metadata: { stopReason: string } }>;
}

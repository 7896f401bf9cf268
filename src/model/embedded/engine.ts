import { randomInt } from 'node:crypto';
import { statSync } from 'node:fs';
import { freemem } from 'node:os';
import { PassThrough } from 'node:stream';
import { setImmediate } from 'node:timers/promises';
import type { Caller } from '../../system/caller.ts';
import { messageOf, PdcaError } from '../../system/errors.ts';
import { isRecord } from '../../system/json.ts';
import type { Backend, BackendSettings, Generation, Piece } from '../backend.ts';
import { ModelFailure, OVERFLOW_HINT } from '../failures.ts';
import { Continuations } from './continuation.ts';
import { brokenEngine } from './install.ts';
import type { HistoryItem, Library, Llama } from './library.ts';
import { withLostSpace } from './lost-space.ts';
import { FILTERS, Reader } from './reader.ts';
import { mostThreads } from './threads.ts';

const LEAST_WINDOW = 2048;

/** Loads a GGUF file into this process. Its threads run only while it answers. */
export async function startEngine(
  library: Library,
  path: string,
  settings: BackendSettings,
  caller: Caller,
): Promise<Backend> {
  caller.emit({ type: 'activity', message: `loading ${settings.name}` });
  const llama = await library.getLlama({ build: 'never', logLevel: 'disabled', progressLogs: false }).catch((error) => {
    throw brokenEngine(error);
  });
  try {
    return await load(library, llama, path, settings, caller);
  } catch (error) {
    await llama.dispose();
    caller.signal.throwIfAborted();
    const hint = 'If the file is damaged, delete it and fetch it again. If memory is short, choose a smaller model.';
    throw new ModelFailure('invalid-model', `${path} could not be loaded: ${messageOf(error)}`, hint);
  }
}

async function load(library: Library, llama: Llama, path: string, settings: BackendSettings, caller: Caller) {
  const threads = mostThreads(llama.cpuMathCores);
  llama.maxThreads = threads;
  // A CPU can write much faster from a copy of the weights than from the mapped file.
  const isCopied = !llama.gpu && Math.min(freemem(), process.constrainedMemory() || Infinity) > 2 * statSync(path).size;
  const model = await llama.loadModel({
    modelPath: path,
    loadSignal: caller.signal,
    ...(isCopied && { useMmap: false }),
  });
  const max = Math.min(settings.contextWindow, model.trainContextSize);
  const context = await model.createContext({ contextSize: { min: Math.min(LEAST_WINDOW, max), max }, threads });
  const contextWindow = Math.min(context.contextSize, max);
  const sequence = context.getSequence();
  const customWrapperSettings = thinkingSettings(settings.think, model.fileInfo.metadata.tokenizer?.chat_template);
  const chatWrapper = library.resolveChatWrapper(model, { customWrapperSettings, warningLogs: false });
  const chat = new library.LlamaChat({ contextSequence: sequence, chatWrapper });
  const reader = new Reader(llama, sequence, threads, caller);
  const continuations = new Continuations(model, (tokens) => reader.oddsAfter(tokens));

  async function answer(generation: Generation, give: (piece: Piece) => void): Promise<void> {
    const { schema, prefill = '', temperature = 0, unwanted, signal } = generation;
    const history = historyOf(generation);
    const prompt = chatWrapper.generateContextState({ chatHistory: history }).contextText.tokenize(model.tokenizer);
    // At the window's end the library would drop the beginning of the prompt and go on.
    const maxTokens = Math.min(generation.maxTokens, contextWindow - prompt.length - 2);
    if (maxTokens < 1) {
      const message = `A prompt of ${prompt.length} tokens does not fit the ${contextWindow}-token context window.`;
      throw new ModelFailure('context-overflow', message, OVERFLOW_HINT);
    }
    // The library's own seed is the current second, which would repeat a sample.
    const seed = (generation.seed ?? randomInt(2 ** 31)) % 2 ** 31;
    const usage = { promptTokens: prompt.length, completionTokens: 0 };
    const write = (type: 'text' | 'reasoning', text: string, tokens: number) => {
      usage.completionTokens += tokens;
      give({ type: 'usage', usage: { ...usage } });
      give({ type, text });
    };
    reader.begin(signal);

    // A reply that has been begun holds no reasoning and follows no grammar, so it can do without the library's chat.
    if (prefill) {
      write('text', prefill, 0);
      const pieces = continuations.draw(prompt, { temperature, seed, unwanted });
      for (let count = 0; count < maxTokens; count++) {
        const { value, done } = await pieces.next();
        if (done) return give({ type: 'end', cutOff: false });
        write('text', value.text, Number(value.isNew));
        // The listener may have had enough, and must get to say so before the next token is worked on.
        await setImmediate(undefined, { signal });
      }
      return give({ type: 'end', cutOff: true });
    }

    await reader.readMostOf(prompt);
    const { metadata } = await chat.generateResponse(history, {
      ...{ ...FILTERS, maxTokens, temperature, seed, signal, repeatPenalty: false },
      grammar: schema && (await llama.createGrammarForJsonSchema(forGrammar(schema))),
      onResponseChunk({ type, text, tokens }) {
        reader.adaptThreads();
        write(type === 'segment' ? 'reasoning' : 'text', withLostSpace(text, tokens[0], model), tokens.length);
      },
    });
    give({ type: 'end', cutOff: metadata.stopReason === 'maxTokens' });
  }

  return {
    contextWindow,
    billions: model.fileInsights.totalParameters / 1e9,
    generate: (generation: Generation) => streamOf((give) => answer(generation, give)),
    close: () => llama.dispose(),
  };
}

/** Ends only after `produce` has ended, so that the engine is idle for the next request. */
async function* streamOf(produce: (give: (piece: Piece) => void) => Promise<void>): AsyncGenerator<Piece> {
  const pieces = new PassThrough({ objectMode: true });
  const produced = produce((piece) => pieces.write(piece)).then(
    () => pieces.end(),
    (error) => {
      const hint = 'Memory may be short: choose a smaller model or --context-window.';
      const failure = new ModelFailure('model-failed', `The embedded engine failed: ${messageOf(error)}`, hint);
      pieces.destroy(error instanceof PdcaError ? error : failure);
    },
  );
  try {
    yield* pieces;
  } finally {
    await produced;
  }
}

function historyOf({ messages, prefill }: Generation): HistoryItem[] {
  const history = messages.map(({ role, content }): HistoryItem => {
    if (role === 'assistant') return { type: 'model', response: [content] };
    return { type: role === 'system' ? 'system' : 'user', text: content };
  });
  return [...history, { type: 'model', response: prefill ? [prefill] : [] }];
}

/** Each family of chat templates has its own switch. */
function thinkingSettings(think: boolean, chatTemplate = '') {
  // To discourage thoughts, the library starts each reply with an empty <think> block. Qwen2.5 has never seen one.
  const knowsThinkTag = chatTemplate.includes('<think>');
  return {
    qwen: { thoughts: think || !knowsThinkTag ? 'auto' : 'discourage' },
    gemma4: { reasoning: think },
    harmony: { reasoningEffort: think ? 'medium' : 'low' },
    jinjaTemplate: { reasoning: think },
  };
}

/** The library's grammars know `oneOf` but not `anyOf`, and would take a schema with the latter for `null`. */
function forGrammar(schema: unknown): unknown {
  if (Array.isArray(schema)) return schema.map(forGrammar);
  if (!isRecord(schema)) return schema;
  const entries = Object.entries(schema).map(([key, value]) => [key === 'anyOf' ? 'oneOf' : key, forGrammar(value)]);
  return Object.fromEntries(entries);
}

import type { ChatRequest, Message, Model, Reply, ToolCall, Usage } from '../model/chat.ts';
import { estimatePrompt } from '../model/tokens.ts';
import type { Caller } from '../system/caller.ts';
import { codeOf } from '../system/errors.ts';
import { renderTemplate } from '../system/templates.ts';
import { clipLine, clipMiddle } from './clip.ts';
import { failureOf, type Tool } from './tool.ts';
import { charsWithin, fitHistory, fitTools, isSmall, resultTokens } from './window.ts';

const MAX_REPEATS = 4;
/** The same restart must lead to another reply. */
const REPEAT_TEMPERATURE = 1;
const MAX_OVERFLOWS = 3;
const MAX_CALLS_PER_TURN = 32;
/** Room for tools that are described in the prompt, and for the final request to answer. */
const SPARE_TOKENS = 200;
const SAME_RESULT = 'You made this call before, and its result above still holds. Do something else, or answer.';
const TOO_MANY_CALLS = `Only the first ${MAX_CALLS_PER_TURN} of those calls were made. Make the others again.`;

export const FORGOT = 'Some of what the model read did not fit its window. Raise --context-window.';

export interface ToolLoop {
  model: Model;
  system: string;
  task: string;
  /** Without tools, the loop is one request. */
  tools: readonly Tool[];
  /** Turns with tools. One more, without them, asks for the answer. */
  maxTurns: number;
  /** The token limit of each reply. */
  maxTokens: number;
  caller: Caller;
  /** 0 unless given. */
  temperature?: number;
  seed?: number;
  trace?(entry: Record<string, unknown>): void;
  onText?: ChatRequest['onText'];
  onReply?(reply: Reply): void;
  onResult?(result: string): void;
  /** True once some budget is spent, so that the model must answer with what it has. */
  mustAnswer?(): boolean;
  /** False saves the last request, for which a server reads the whole prompt anew, as it offers no tools. */
  needsAnswer?: boolean;
  /** What is still wrong with an answer. The model is told, and goes on. */
  objectTo?(reply: Reply): Promise<string | Restart | undefined>;
}

/** An objection that takes the place of all that followed the task. */
export interface Restart {
  message: string;
  /** How the next reply begins. */
  prefill: string;
}

export interface LoopOutcome {
  answer: string;
  /** Anything but `answered` means that the model was made to answer. */
  ending: 'answered' | 'out-of-turns' | 'repeating' | 'budget-spent';
  /** The answer ran into the token limit. */
  cutOff: boolean;
  /** Some tool results were dropped to fit the context window. */
  forgot: boolean;
  turns: number;
  usage: Usage;
}

export const addUsage = (a: Usage, b: Usage): Usage => ({
  promptTokens: a.promptTokens + b.promptTokens,
  completionTokens: a.completionTokens + b.completionTokens,
});

export const NO_USAGE: Usage = { promptTokens: 0, completionTokens: 0 };

/** Lets a model call tools until it answers. */
export async function runToolLoop(loop: ToolLoop): Promise<LoopOutcome> {
  const conversation = new Conversation(loop);
  let ending: LoopOutcome['ending'] = 'out-of-turns';
  for (let turn = 0; turn < loop.maxTurns; turn++) {
    const reply = await conversation.ask(loop.tools);
    for (const call of reply.toolCalls.slice(0, MAX_CALLS_PER_TURN)) await conversation.run(call);
    if (reply.toolCalls.length > MAX_CALLS_PER_TURN) conversation.say(TOO_MANY_CALLS);
    if (reply.toolCalls.length === 0) {
      const objection = await loop.objectTo?.(reply);
      if (objection === undefined) return conversation.outcome(reply, 'answered');
      if (typeof objection === 'string') conversation.say(objection);
      else conversation.restart(objection);
    }
    if (conversation.repeats >= MAX_REPEATS) ending = 'repeating';
    if (loop.mustAnswer?.()) ending = 'budget-spent';
    if (ending !== 'out-of-turns') break;
  }
  if (loop.needsAnswer === false) return conversation.outcome({ text: '', cutOff: false }, ending);
  conversation.say(renderTemplate('prompts/answer-now', {}).trim());
  return conversation.outcome(await conversation.ask([]), ending);
}

class Conversation {
  /** How many calls in a row repeated an earlier call and its result. */
  repeats = 0;
  readonly #loop: ToolLoop;
  readonly #results = new Map<string, string>();
  #history: Message[];
  #usage = NO_USAGE;
  #turns = 0;
  #overflows = 0;
  #forgot = false;
  readonly #restarts = new Set<string>();
  /** For the next request alone. */
  #next: Pick<ChatRequest, 'prefill' | 'temperature' | 'seed'> = {};

  constructor(loop: ToolLoop) {
    this.#loop = loop;
    this.#history = this.#opening();
    loop.trace?.({ type: 'task', system: loop.system, task: loop.task });
  }

  say(content: string): void {
    // Some chat templates refuse two messages of the user in a row.
    const earlier = this.#history.at(-1)?.role === 'user' ? `${this.#history.pop()?.content}\n\n` : '';
    this.#history.push({ role: 'user', content: earlier + content });
    this.#loop.trace?.({ type: 'message', content });
  }

  restart({ message, prefill }: Restart): void {
    const isRepeat = this.#restarts.has(message);
    this.#restarts.add(message);
    this.#next = {
      prefill,
      ...(isRepeat && { temperature: REPEAT_TEMPERATURE, seed: (this.#loop.seed ?? 0) + this.#turns }),
    };
    this.#history = this.#opening();
    this.say(message);
  }

  #opening(): Message[] {
    return [
      { role: 'system', content: this.#loop.system },
      { role: 'user', content: this.#loop.task },
    ];
  }

  async ask(tools: readonly Tool[]): Promise<Reply> {
    const { caller, trace, onReply } = this.#loop;
    caller.signal.throwIfAborted();
    const reply = await this.#chat(tools);
    const toolCalls = reply.toolCalls.slice(0, MAX_CALLS_PER_TURN);
    this.#history.push({ role: 'assistant', content: reply.text, ...(toolCalls.length > 0 && { toolCalls }) });
    this.#usage = addUsage(this.#usage, reply.usage);
    this.#turns++;
    this.#next = {};
    trace?.({ type: 'reply', ...reply });
    onReply?.(reply);
    return reply;
  }

  async #chat(offered: readonly Tool[]): Promise<Reply> {
    const { model, maxTokens, temperature = 0, seed, caller, onText } = this.#loop;
    const window = model.contextWindow;
    const tools = offered.length > 0 ? fitTools(offered, window, isSmall(model)) : undefined;
    const room = window - Math.min(maxTokens, window / 4) - estimatePrompt({ messages: [], tools }) - SPARE_TOKENS;
    const messages = fitHistory(this.#history, room / 2 ** this.#overflows);
    this.#forgot ||= this.#history.some((message, index) => message.content !== messages[index]?.content);
    this.#history = messages;
    try {
      return await model.chat({
        messages: [...messages],
        tools,
        // A small model would go on calling, without waiting for a result.
        oneCall: tools && isSmall(model),
        maxTokens,
        temperature,
        seed,
        ...this.#next,
        onText,
        signal: caller.signal,
      });
    } catch (error) {
      // Our estimate was too low if the server reports an overflow. Try again with half the history.
      if (codeOf(error) !== 'context-overflow' || messages.length <= 2 || ++this.#overflows > MAX_OVERFLOWS)
        throw error;
      return this.#chat(offered);
    }
  }

  async run(call: ToolCall): Promise<void> {
    const { caller, trace, onResult } = this.#loop;
    caller.signal.throwIfAborted();
    caller.emit({ type: 'tool', name: call.name, summary: summaryOf(call) });
    const result = await this.#resultOf(call);
    const key = JSON.stringify([call.name, Object.entries(call.arguments).sort()]);
    const repeated = this.#results.get(key) === result;
    this.#results.set(key, result);
    this.repeats = repeated ? this.repeats + 1 : 0;
    const inView =
      repeated && result.length > SAME_RESULT.length && this.#history.some((each) => each.content === result);
    const content = inView ? SAME_RESULT : result;
    this.#history.push({ role: 'tool', content, call });
    if (!repeated) onResult?.(result);
    trace?.({ type: 'tool', name: call.name, arguments: call.arguments, result: content });
  }

  async #resultOf(call: ToolCall): Promise<string> {
    const { tools, model, caller } = this.#loop;
    const tokens = resultTokens(model.contextWindow);
    const tool = tools.find(({ name }) => name === call.name);
    if (!tool)
      return `Error: There is no tool ${call.name}. The tools are: ${tools.map(({ name }) => name).join(', ')}.`;
    try {
      // A tool that clips its own result keeps a tenth free for its heading and notes.
      const roomFor = (text: string) => charsWithin(text, tokens * 0.9);
      const result = await tool.run(call.arguments, { roomFor, signal: caller.signal });
      return clipMiddle(result, charsWithin(result, tokens));
    } catch (error) {
      caller.signal.throwIfAborted();
      return failureOf(error);
    }
  }

  outcome({ text, cutOff }: Pick<Reply, 'text' | 'cutOff'>, ending: LoopOutcome['ending']): LoopOutcome {
    return { answer: text.trim(), ending, cutOff, forgot: this.#forgot, turns: this.#turns, usage: this.#usage };
  }
}

/** A call's short arguments, such as its pattern and path, without the text that it writes. */
function summaryOf(call: ToolCall): string {
  const shown = Object.entries(call.arguments).filter(([name, value]) => value && !/^content$|_text$/.test(name));
  return clipLine(shown.map(([, value]) => String(value).replace(/\s+/g, ' ')).join(' '), 120);
}

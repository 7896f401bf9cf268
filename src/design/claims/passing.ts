import { oneOf } from '../word-lists.ts';

const MAKING = oneOf(`
  creat, add, implement, writ, rewrit, defin, build, introduc, export, updat, modif, chang, edit, extend, set ?up, configur
  regist, expos, serv, provid, new, fil`);
const MAKING_CJK = oneOf(
  '구현, 추가, 생성, 작성, 수정, 신규, 파일, 实现, 實作, 创建, 建立, 新增, 添加, 修改, 文件, 檔案, 作成, 実装, 追加',
);
const ASKS = new RegExp(String.raw`\b${MAKING}(?:e|e?s|e?d|ing|y|ies|ied|ers?|ation|[ai]r)?\b|${MAKING_CJK}`, 'i');
/** A mark such as "(new)", or a verb that ends its sentence. */
const ASKS_AFTER = new RegExp(String.raw`\b(?:new|creat|add|modif)|${MAKING_CJK}`, 'i');
/** "… in `src/cart.ts`" says where something is to be. */
const PLACES_NEXT = /\b(?:in|at|into|under|to|en|em|dans) [`*]*$/i;
const PATH = /[\w.-]*\/[\w./-]*/g;
const NEARBY = 80;

/** Whether a line only refers to the thing that starts at `start`: it neither opens with it, nor asks for anything. */
export function namesInPassing(line: string, start: number): boolean {
  const before = line.slice(Math.max(0, start - NEARBY), start);
  const after = line.slice(start, start + NEARBY);
  const isAsked = ASKS.test(before.replace(PATH, '')) || ASKS_AFTER.test(after.replace(PATH, ''));
  return /\p{L}{2}/u.test(before) && !PLACES_NEXT.test(before) && !isAsked;
}

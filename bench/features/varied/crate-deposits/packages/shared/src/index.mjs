export { formatEuros } from './money.mjs';
export { sumBy } from './collections.mjs';

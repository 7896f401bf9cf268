import { formatEuros, sumBy } from '../../shared/src/index.mjs';
import { DEPOSIT_CENTS } from './tariff.mjs';

export const depositFor = (kind) => DEPOSIT_CENTS[kind] ?? 0;

export const depositBalance = (movements) => sumBy(movements, (m) => (m.delivered - m.returned) * depositFor(m.kind));

export const statementLine = (movements) => {
  const balance = depositBalance(movements);
  return `Deposit ${balance < 0 ? 'credit' : 'due'}: ${formatEuros(Math.abs(balance))}`;
};

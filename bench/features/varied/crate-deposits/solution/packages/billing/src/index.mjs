export { DEPOSIT_CENTS } from './tariff.mjs';
export { depositFor, depositBalance, statementLine } from './deposits.mjs';

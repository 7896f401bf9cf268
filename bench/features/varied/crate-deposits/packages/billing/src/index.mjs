export { DEPOSIT_CENTS } from './tariff.mjs';

export const STOPS = ['Harbour', 'Museum', 'Castle', 'Market', 'Stadium', 'Airport'];

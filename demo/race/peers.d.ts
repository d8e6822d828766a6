// These packages come without types.
declare module 'pos';
declare module 'vader-sentiment';
declare module 'wink-sentiment';

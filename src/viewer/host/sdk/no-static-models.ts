// Stands in for the console's built-in models, which the SDK requires and does not ship. Discovery finds them all.
export {};

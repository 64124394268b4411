// The SDK reads this as it is imported, so this module must come first.
Object.assign(window, { SERVER_FLAGS: { basePath: '/' } });

export {};

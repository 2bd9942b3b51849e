// Go's own glue is not ours to type-check. It defines the global Go.
export {};

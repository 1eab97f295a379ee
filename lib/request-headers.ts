/** Set by the server on every request, over anything that the sender wrote. */
export const ADDRESS_HEADER = "x-extractbench-address";

export const selectItems = root => root.packing.items

export const addItem = (id, label) => ({ type: 'packing/added', id, label })

export const addItem = (id, label) => ({ type: 'packing/added', id, label })

export const toggleItem = id => ({ type: 'packing/toggled', id })

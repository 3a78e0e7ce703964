-- Renames a word in Neovim, with nothing but its own commands, for test_rename.py.

local seen = { messages = {} }

local function wait_for(what, look)
  assert(vim.wait(120000, look, 20), 'gave up waiting for ' .. what)
end

vim.notify = function(message)
  table.insert(seen.messages, message)
end
vim.cmd.edit('draft.md')
wait_for('the server', function()
  return #vim.lsp.get_clients({ bufnr = 0, method = 'textDocument/rename' }) > 0
end)

vim.fn.search('muddy \\zsbank')
vim.lsp.buf.references(nil, {
  on_list = function(list)
    seen.references = #list.items
  end,
})
wait_for('the references', function()
  return seen.references
end)

vim.lsp.buf.rename('~shore')
wait_for('the rename', function()
  return vim.bo.modified
end)
vim.cmd('silent wall')
vim.api.nvim_buf_set_lines(0, -1, -1, true, { '', 'The grassy bank is steep.' })
wait_for('the old wording to be flagged', function()
  seen.flagged = vim.iter(vim.diagnostic.get(0)):find(function(diagnostic)
    return diagnostic.code == 'glossary.replaced'
  end)
  return seen.flagged
end)
seen.flagged = seen.flagged.message
io.stdout:write(vim.json.encode(seen))

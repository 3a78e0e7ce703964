if vim.g.loaded_tell or vim.fn.has('nvim-0.12') == 0 then
  return
end
vim.g.loaded_tell = true

vim.api.nvim_create_user_command('TellReport', function(command)
  require('tell')[command.bang and 'cancel_report' or 'report']()
end, { bang = true, desc = 'Write and open the report on the workspace. With !, cancel it' })

vim.api.nvim_create_user_command('TellArithmetic', function()
  require('tell').arithmetic()
end, { desc = "Show how this document's total adds up" })

-- On Linux, Neovim watches no files for its servers.
vim.api.nvim_create_autocmd('BufWritePost', {
  group = vim.api.nvim_create_augroup('tell', {}),
  pattern = { 'tell.toml', 'pyproject.toml', '*.yaml', '*.yml' },
  callback = function(event)
    local change = { uri = vim.uri_from_bufnr(event.buf), type = vim.lsp.protocol.FileChangeType.Changed }
    for _, client in ipairs(vim.lsp.get_clients({ name = 'tell' })) do
      client:notify('workspace/didChangeWatchedFiles', { changes = { change } })
    end
  end,
})

for token, group in pairs({
  tellTop10 = 'DiagnosticOk',
  tellTop100 = 'DiagnosticWarn',
  tellTop1000 = 'DiagnosticError',
  tellRare = 'DiagnosticInfo',
}) do
  vim.api.nvim_set_hl(0, '@lsp.type.' .. token, { link = group, default = true })
end

vim.lsp.enable('tell')

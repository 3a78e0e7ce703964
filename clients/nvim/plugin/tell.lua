if vim.g.loaded_tell or vim.fn.has('nvim-0.12') == 0 then
  return
end
vim.g.loaded_tell = true

for name, job in pairs({
  TellReport = { 'report', 'Write and open the report on the workspace' },
  TellDownload = { 'download', 'Download the models' },
}) do
  vim.api.nvim_create_user_command(name, function(command)
    if command.bang then
      require('tell').cancel('tell.' .. job[1])
    else
      require('tell')[job[1]]()
    end
  end, { bang = true, desc = job[2] .. '. With !, cancel it' })
end

vim.api.nvim_create_user_command('TellSetUp', function(command)
  require('tell.server')[command.bang and 'cancel' or 'install']()
end, { bang = true, desc = 'Install the server with uv. With !, cancel it' })

vim.api.nvim_create_user_command('TellArithmetic', function()
  require('tell').arithmetic()
end, { desc = "Show how this document's total adds up" })

vim.api.nvim_create_user_command('TellUndo', function()
  require('tell').change_settings({ command = 'tell.undo' })
end, { desc = 'Undo the last change that a quick fix made to the settings file' })

local group = vim.api.nvim_create_augroup('tell', {})

-- On Linux, Neovim watches no files for its servers.
vim.api.nvim_create_autocmd('BufWritePost', {
  group = group,
  pattern = { 'tell.toml', 'pyproject.toml', '*.yaml', '*.yml' },
  callback = function(event)
    local change = { uri = vim.uri_from_bufnr(event.buf), type = vim.lsp.protocol.FileChangeType.Changed }
    for _, client in ipairs(vim.lsp.get_clients({ name = 'tell' })) do
      client:notify('workspace/didChangeWatchedFiles', { changes = { change } })
    end
  end,
})

-- Passages and the heat map lie behind the text, which keeps its colour and its underlines.
local function set_colours()
  local dark = vim.o.background == 'dark'
  for name, colours in pairs({
    TellPassageBar = { fg = dark and '#b083f0' or '#8250df', ctermfg = dark and 141 or 92 },
    TellPassage = { bg = dark and '#262236' or '#d9d3ee' },
    ['@lsp.type.tellTop10'] = { bg = dark and '#6b3410' or '#f7b783', ctermbg = dark and 94 or 216 },
    ['@lsp.type.tellTop100'] = { bg = dark and '#454214' or '#f0e68c', ctermbg = dark and 58 or 229 },
    ['@lsp.type.tellRare'] = { bg = dark and '#1d3f6b' or '#a9cdf7', ctermbg = dark and 24 or 153 },
  }) do
    -- A default cannot be replaced when the background changes, so it links to a group that can.
    local own = 'TellDefault' .. name:gsub('%W', '')
    vim.api.nvim_set_hl(0, own, colours)
    vim.api.nvim_set_hl(0, name, { link = own, default = true })
  end
end
vim.api.nvim_create_autocmd({ 'LspAttach', 'ColorScheme' }, { group = group, callback = set_colours })
vim.api.nvim_create_autocmd('OptionSet', { group = group, pattern = 'background', callback = set_colours })

vim.lsp.enable('tell')

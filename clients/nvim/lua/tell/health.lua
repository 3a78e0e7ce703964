local M = {}

local function check_command(command)
  if vim.fn.executable(command[1]) == 0 then
    vim.health.error(('`%s` was not found'):format(command[1]), {
      'Install uv, and run :TellSetUp',
      "Or name the program: vim.lsp.config('tell', { cmd = { '/path/to/tell', 'lsp' } })",
    })
    return
  end
  local result = vim.system({ command[1], '--version' }, { text = true }):wait(30000)
  if result.code == 0 then
    vim.health.ok(('%s, at %s'):format(vim.trim(result.stdout), vim.fn.exepath(command[1])))
  else
    vim.health.error(('`%s --version` failed: %s'):format(command[1], result.stderr))
  end
end

local function check_clients()
  local clients = vim.lsp.get_clients({ name = 'tell' })
  if not vim.lsp.is_enabled('tell') then
    vim.health.warn('The server is not enabled', "Call vim.lsp.enable('tell')")
  elseif #clients == 0 then
    vim.health.info('The server starts when you open a file that TELL checks, such as Markdown')
  end
  for _, client in ipairs(clients) do
    vim.health.ok(('Running in %s'):format(client.root_dir or 'no workspace'))
    for buffer in pairs(client.attached_buffers) do
      local failure = vim.tbl_get(vim.b[buffer].tell_status or {}, 'modelFailure')
      if type(failure) == 'string' then
        vim.health.warn('Checking without models: ' .. failure)
        break
      end
    end
  end
end

function M.check()
  vim.health.start('TELL')
  if vim.fn.has('nvim-0.12') == 0 then
    vim.health.error('This plugin needs Neovim 0.12 or later')
    return
  end
  local command = vim.lsp.config.tell.cmd
  if command == require('tell.server').start then
    check_command({ require('tell.server').program() or 'tell' })
  elseif type(command) == 'table' then
    check_command(command)
  end
  check_clients()
end

return M

-- The plugin's own copy of the server, for a writer who has no `tell` on the path. uv installs it from this checkout.
-- The install is editable, so an update of the plugin updates the server. It is made again when pyproject.toml changes.

local M = {}

local checkout = vim.fn.fnamemodify(debug.getinfo(1, 'S').source:sub(2), ':p:h:h:h:h:h')
local storage = vim.fn.stdpath('data') .. '/tell'
--- The uv that is at work.
---@type vim.SystemObj?
local running
local tried = false

local function folder()
  local changed = vim.fn.getftime(checkout .. '/pyproject.toml')
  return ('%s/servers/%s'):format(storage, vim.fn.sha256(checkout .. changed):sub(1, 12))
end

--- uv writes its own program last, so if that is there, the install is whole.
---@return string?
function M.program()
  local found = vim.fn.exepath('tell')
  found = found ~= '' and found or vim.fn.exepath(folder() .. '/bin/tell')
  return found ~= '' and found or nil
end

--- The default `cmd`.
function M.start(dispatchers, config)
  local options = { cwd = config.cmd_cwd, env = config.cmd_env, detached = config.detached }
  return vim.lsp.rpc.start({ M.program() or 'tell', 'lsp' }, dispatchers, options)
end

---@param result vim.SystemCompleted
local function finish(result)
  running = nil
  if not M.program() then
    vim.fn.delete(folder(), 'rf')
    local cause = result.signal ~= 0 and 'It was cancelled.' or result.stderr:match('error: .*') or result.stderr
    return vim.notify('TELL setup failed. :TellSetUp tries again.\n' .. vim.trim(cause), vim.log.levels.WARN)
  end
  for name in vim.fs.dir(storage .. '/servers') do
    if name ~= vim.fs.basename(folder()) then
      vim.fn.delete(storage .. '/servers/' .. name, 'rf')
    end
  end
  vim.notify('TELL is set up.')
  -- This starts it for the buffers that are open.
  vim.lsp.enable('tell')
end

function M.install()
  if running or M.program() then
    return vim.notify(running and 'TELL is being set up already.' or 'TELL is set up already.')
  elseif vim.fn.executable('uv') == 0 then
    return vim.notify('TELL needs uv to set itself up. Install uv, and run :TellSetUp.', vim.log.levels.WARN)
  end
  vim.notify('TELL is setting up (about 100 MB). :TellSetUp! cancels it.')
  local env = {
    UV_TOOL_DIR = folder(),
    UV_TOOL_BIN_DIR = folder() .. '/bin',
    UV_PYTHON_INSTALL_DIR = storage .. '/python',
    UV_SYSTEM_CERTS = '1',
  }
  -- ONNX Runtime has wheels for these versions of Python on every platform.
  local command = { 'uv', 'tool', 'install', '--no-build', '--python', '>=3.11,<3.14', '--editable', checkout }
  running = vim.system(command, { cwd = checkout, env = env, text = true }, vim.schedule_wrap(finish))
end

function M.cancel()
  if running then
    running:kill('sigterm')
  end
end

--- Whether the server can start now. If it cannot, this begins to set it up, once.
function M.ready()
  if vim.lsp.config.tell.cmd ~= M.start or M.program() then
    return true
  elseif not tried then
    tried = true
    M.install()
  end
  return false
end

return M

local M = {}

---@type { client: vim.lsp.Client, id: integer }?
local running_report

---@return vim.lsp.Client?
local function attached()
  local client = vim.lsp.get_clients({ name = 'tell', bufnr = 0 })[1]
  if not client then
    vim.notify('TELL is not running for this buffer. See :checkhealth tell', vim.log.levels.WARN)
  end
  return client
end

---@param err lsp.ResponseError?
local function show_failure(err)
  if err then
    vim.notify(err.message, vim.log.levels.WARN)
  end
end

function M.report()
  local client = attached()
  if not client then
    return
  end
  M.cancel_report()
  local _, id = client:request('workspace/executeCommand', { command = 'tell.report' }, function(err, result)
    running_report = nil
    show_failure(err)
    if result then
      vim.api.nvim_exec_autocmds('User', { pattern = 'TellReport', data = result })
    end
  end)
  running_report = id and { client = client, id = id }
end

function M.cancel_report()
  if running_report then
    running_report.client:cancel_request(running_report.id)
    running_report = nil
  end
end

function M.arithmetic()
  local client = attached()
  if client then
    local command = { command = 'tell.arithmetic', arguments = { vim.uri_from_bufnr(0) } }
    client:request('workspace/executeCommand', command, show_failure)
  end
end

--- For a status line: "TELL mild +1.4", or nothing in a buffer that TELL does not check.
---@return string
function M.status()
  local status = vim.b.tell_status
  return status and ('TELL %s%s'):format(status.summary, status.provisional and '…' or '') or ''
end

---@param params { uri: string, status: table? }
function M.on_status(params)
  for _, buffer in ipairs(vim.api.nvim_list_bufs()) do
    if vim.uri_from_bufnr(buffer) == params.uri then
      vim.b[buffer].tell_status = params.status ~= vim.NIL and params.status or nil
      vim.cmd.redrawstatus()
    end
  end
end

--- The arithmetic floats over the draft. Neovim's own handler would put it in the draft's place.
---@param params lsp.ShowDocumentParams
function M.on_show_document(err, params, context)
  if params.external then
    return vim.lsp.handlers['window/showDocument'](err, params, context)
  end
  local lines = vim.fn.readfile(vim.uri_to_fname(params.uri))
  local _, window = vim.lsp.util.open_floating_preview(lines, 'markdown', { border = 'rounded' })
  vim.api.nvim_set_current_win(window)
  return { success = true }
end

return M

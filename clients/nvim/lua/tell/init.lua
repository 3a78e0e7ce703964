local M = {}

--- By the name of the server's command.
---@type table<string, { client: vim.lsp.Client, id: integer }>
local running = {}
local passages = vim.api.nvim_create_namespace('tell.passages')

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

--- The report needs no open document, so this starts a server if the buffer has none.
---@return vim.lsp.Client?
local function started()
  local config = vim.lsp.config.tell
  local id = vim.tbl_get(vim.lsp.get_clients({ name = 'tell', bufnr = 0 }), 1, 'id')
  local root_dir = vim.fs.root(0, config.root_markers) or vim.fn.getcwd()
  id = id or vim.lsp.start(vim.tbl_extend('force', config, { root_dir = root_dir }), { attach = false })
  local client = id and vim.lsp.get_client_by_id(id)
  vim.wait(60000, function()
    return not client or client.initialized or client:is_stopped()
  end)
  if client and client.initialized then
    return client
  end
  vim.notify('TELL could not be started. See :checkhealth tell', vim.log.levels.WARN)
end

--- Runs one of the server's slow commands, unless it is running already.
---@param command string
---@param doing string What it does, and how to cancel it.
---@param on_success fun(result: any)
local function run(command, doing, on_success)
  if running[command] and not running[command].client:is_stopped() then
    return vim.notify('TELL is already ' .. doing)
  end
  local client = started()
  if not client then
    return
  end
  vim.notify('TELL is ' .. doing)
  local _, id = client:request('workspace/executeCommand', { command = command }, function(err, result)
    running[command] = nil
    show_failure(err)
    if not err then
      on_success(result)
    end
  end)
  running[command] = id and { client = client, id = id }
end

---@param command string
function M.cancel(command)
  if running[command] then
    running[command].client:cancel_request(running[command].id)
    running[command] = nil
  end
end

function M.report()
  run('tell.report', 'making the report. :TellReport! cancels it.', function(result)
    vim.api.nvim_exec_autocmds('User', { pattern = 'TellReport', data = result })
  end)
end

function M.download()
  run('tell.download', 'downloading its models. :TellDownload! cancels it.', function()
    vim.notify('TELL has its models.')
  end)
end

function M.arithmetic()
  local client = attached()
  if client then
    local command = { command = 'tell.arithmetic', arguments = { vim.uri_from_bufnr(0) } }
    client:request('workspace/executeCommand', command, show_failure)
  end
end

--- Runs a command that changes the settings file. The server is first shown any unsaved edits to that file.
---@param command { command: string, arguments: any[]? }
function M.change_settings(command)
  local client = attached()
  if not client then
    return
  end
  local unsaved = vim.tbl_filter(function(buffer)
    local name = vim.fs.basename(vim.api.nvim_buf_get_name(buffer))
    return vim.bo[buffer].modified and (name == 'tell.toml' or name == 'pyproject.toml')
  end, vim.api.nvim_list_bufs())
  for _, buffer in ipairs(unsaved) do
    vim.lsp.buf_attach_client(buffer, client.id)
  end
  local params = { command = command.command, arguments = command.arguments }
  client:request('workspace/executeCommand', params, function(err)
    show_failure(err)
    for _, buffer in ipairs(unsaved) do
      vim.lsp.buf_detach_client(buffer, client.id)
    end
    vim.cmd.checktime()
  end)
end

--- For a status line: "TELL mild +1.4", or nothing in a buffer that TELL does not check.
---@return string
function M.status()
  local status = vim.b.tell_status
  return status and ('TELL %s%s'):format(status.summary, status.provisional and '…' or '') or ''
end

--- A bar in the sign column and a tint behind the text. A finding's own sign and colours win over both.
local function draw_passages(buffer)
  vim.api.nvim_buf_clear_namespace(buffer, passages, 0, -1)
  for _, lines in ipairs(vim.tbl_get(vim.b[buffer].tell_status or {}, 'passageLines') or {}) do
    local first, last = lines[1] - 1, lines[2] - 1
    local bar = { end_row = last, sign_text = '▌', sign_hl_group = 'TellPassageBar' }
    local tint = { end_row = last + 1, hl_group = 'TellPassage', hl_eol = true }
    for _, mark in ipairs({ bar, tint }) do
      vim.api.nvim_buf_set_extmark(buffer, passages, first, 0, vim.tbl_extend('error', mark, { priority = 1, strict = false }))
    end
  end
end

---@param params { uri: string, status: table? }
function M.on_status(params)
  for _, buffer in ipairs(vim.api.nvim_list_bufs()) do
    if vim.uri_from_bufnr(buffer) == params.uri then
      local status = params.status ~= vim.NIL and params.status or nil
      -- These switches also affect other servers, so they are left alone in a buffer that TELL does not check.
      if status and not vim.b[buffer].tell_status then
        vim.lsp.codelens.enable(true, { bufnr = buffer })
        -- The server sends none until the setting inlay_hints is on.
        vim.lsp.inlay_hint.enable(true, { bufnr = buffer })
      end
      if status and type(status.download) == 'string' then
        vim.notify_once((":TellDownload gets TELL's models (%s)."):format(status.download))
      end
      vim.b[buffer].tell_status = status
      draw_passages(buffer)
      vim.cmd.redrawstatus()
    end
  end
end

--- The arithmetic, or the diff of a rewrite, floats over the draft. Neovim's own handler would put it in the draft's place.
---@param params lsp.ShowDocumentParams
function M.on_show_document(err, params, context)
  if params.external then
    return vim.lsp.handlers['window/showDocument'](err, params, context)
  end
  local lines = vim.fn.readfile(vim.uri_to_fname(params.uri))
  local syntax = vim.endswith(params.uri, '.diff') and 'diff' or 'markdown'
  local _, window = vim.lsp.util.open_floating_preview(lines, syntax, { border = 'rounded' })
  vim.api.nvim_set_current_win(window)
  return { success = true }
end

return M

-- The file types that TELL always checks.
local prose_filetypes = {
  'markdown', 'markdown.mdx', 'mdx', 'pandoc', 'quarto', 'rmd', 'text',
  'rst', 'asciidoc', 'tex', 'plaintex', 'org', 'html', 'xhtml', 'gitcommit',
}
-- It checks the comments in these only when the settings include the file.
local source_filetypes = {
  'bash', 'c', 'cpp', 'cs', 'css', 'dart', 'go', 'haskell', 'java', 'javascript', 'javascriptreact', 'julia', 'kotlin',
  'lua', 'php', 'python', 'r', 'ruby', 'rust', 'scala', 'sh', 'sql', 'swift', 'typescript', 'typescriptreact', 'zsh',
}
-- Neovim knows no type for some suffixes, nor for most in capitals. These apply only where it has found none.
local suffixes = { md = 'markdown', mdx = 'markdown.mdx', qmd = 'quarto', rmd = 'rmd', txt = 'text' }

vim.filetype.add({
  pattern = {
    ['.*%.(%a+)'] = {
      function(_, _, suffix)
        return suffixes[suffix:lower()]
      end,
      { priority = -math.huge },
    },
  },
})

--- The server decides which files are included. This only avoids starting it where no settings could include any.
local function may_be_included(buffer)
  local function has_include(file)
    local text = vim.fn.filereadable(file) == 1 and table.concat(vim.fn.readfile(file), '\n') or ''
    return text:find('include') and (vim.fs.basename(file) == 'tell.toml' or text:find('tool.tell', 1, true))
  end
  local upward = { path = vim.fs.dirname(vim.api.nvim_buf_get_name(buffer)), upward = true, limit = math.huge }
  return vim.tbl_get(vim.lsp.config.tell, 'settings', 'tell', 'include')
    or vim.iter(vim.fs.find({ 'tell.toml', 'pyproject.toml' }, upward)):any(has_include)
end

local function change_settings(command)
  require('tell').change_settings(command)
end

---@type vim.lsp.Config
return {
  cmd = require('tell.server').start,
  filetypes = vim.iter({ prose_filetypes, source_filetypes }):flatten():totable(),
  root_dir = function(buffer, start)
    local checked = not vim.list_contains(source_filetypes, vim.bo[buffer].filetype) or may_be_included(buffer)
    if checked and require('tell.server').ready() then
      -- Without a folder, Neovim finds one from root_markers.
      start()
    end
  end,
  root_markers = { { 'tell.toml', '.git' }, 'pyproject.toml' },
  capabilities = {
    -- Neovim refuses an edit that a keystroke has overtaken, but only if the server is told to send versions.
    workspace = { workspaceEdit = { documentChanges = true } },
    -- Neovim has no preview of a rename. It would ask yes or no for each file, so doubtful uses are left and listed.
    textDocument = { rename = { honorsChangeAnnotations = false } },
    experimental = { tellStatus = true, tellDrawsPassages = true, tellAsksToDownload = true },
  },
  commands = {
    ['tell.turnOff'] = change_settings,
    ['tell.allow'] = change_settings,
    ['tell.exclude'] = change_settings,
    ['tell.restore'] = change_settings,
    ['tell.undo'] = change_settings,
  },
  handlers = {
    ['tell/status'] = function(_, params)
      require('tell').on_status(params)
    end,
    ['window/showDocument'] = function(...)
      return require('tell').on_show_document(...)
    end,
  },
}

-- Sets TELL up after Neovim's plugin manager has cloned it, and prints what it saw for test_setup.py.
-- The file .index says how the package index behaves.

local seen = { notices = {} }

local function index(mode)
  vim.fn.writefile({ mode }, '.index', 'b')
end

--- Runs a command, and waits for a notice with these words to follow it.
local function run(command, words)
  local before = #seen.notices
  vim.cmd(command)
  local came = vim.wait(180000, function()
    return table.concat(seen.notices, '\n', before + 1):find(words, 1, true) ~= nil
  end, 20)
  assert(came, ('gave up waiting for "%s" after %s'):format(words, vim.inspect(seen.notices)))
end

vim.notify = function(message)
  table.insert(seen.notices, message)
end

index('slow')
run('edit ' .. vim.pack.get()[1].path .. '/examples/launch-plan.md', 'setting up')
run('TellSetUp!', 'failed')
index('refusing')
run('TellSetUp', 'failed')
seen.after_failures = vim.fn.glob(vim.fn.stdpath('data') .. '/tell/servers/*', false, true)
index('fast')
run('TellSetUp', ':TellDownload')
run('TellDownload', 'failed')
seen.findings = #vim.diagnostic.get(0)

io.stdout:write(vim.json.encode(seen))

-- Neovim's plugin managers look for a plugin at the top of a repository. TELL's is in clients/nvim.
local top = vim.fn.fnamemodify(debug.getinfo(1, 'S').source:sub(2), ':p:h:h')
vim.opt.runtimepath:append(top .. '/clients/nvim')
dofile(top .. '/clients/nvim/plugin/tell.lua')

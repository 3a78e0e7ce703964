"""Retakes the pictures in docs/images. It needs what `.ci/editors` installs, and Debian's xvfb and xterm.

TELL_EDITORS=~/.cache/tell-ci/editors PYTHONPATH=tests python -m editors.screenshots
"""

import io
import shutil
import subprocess
import tempfile
import time
from pathlib import Path

from PIL import Image, ImageGrab
from playwright.sync_api import sync_playwright

from editors.real import EDITORS, PATIENCE, REPOSITORY, code_server, environment, in_vscode
from tell_models import cache_dir

NOTES = """\
# Moving the bakery's orders online

In today's fast-paced world, ordering isn't just a task — it's a
relationship. These notes delve into the pivotal role that a seamless
checkout plays in fostering a sense of community, ensuring that every
customer feels valued, understood, and truly connected.

Mara takes about sixty orders a week by phone and writes them on the
back of flour invoices. Twice in March she lost one. She has agreed to
try a form, provided it fits on her old tablet and nobody has to make
an account.

The form asks for a name, a day and a number of loaves. It closes at
four, when she starts the dough, and it prints one sheet for the
morning. If the printer jams she can read the same sheet on the tablet.

We will run it beside the phone for a month and count the mistakes in
each. Her nephew has offered to answer questions on Saturdays.

I hope this helps! Let me know if you'd like a shorter version.
"""

VSCODE = {
    "security.workspace.trust.enabled": False,
    "editor.minimap.enabled": False,
    "editor.hover.above": False,
    "editor.fontSize": 15,
    "breadcrumbs.enabled": False,
}

NEOVIM = """
vim.o.termguicolors, vim.o.signcolumn, vim.o.winborder = true, 'yes', 'rounded'
vim.o.statusline = " %f%=%{v:lua.require'tell'.status()} "
vim.o.background = 'dark'
vim.cmd.edit('notes.md')
local function pose()
  if not vim.b.tell_status or vim.b.tell_status.provisional then
    return vim.defer_fn(pose, 200)
  end
  vim.fn.search('pivotal')
  vim.defer_fn(function() vim.lsp.buf.hover({ max_width = 66 }) end, 2000)
  vim.defer_fn(function() vim.fn.writefile({}, 'posed') end, 5000)
end
pose()
"""


def vscode(workspace: Path, home: Path, env: dict[str, str]) -> Image.Image:
    with code_server(home, VSCODE, env) as address:
        in_vscode(REPOSITORY / "clients/vscode/test/screenshot.mjs", address, workspace)
    return Image.open(workspace / "vscode.png")


def neovim(workspace: Path, home: Path, env: dict[str, str]) -> Image.Image:
    (home / "pose.lua").write_text(NEOVIM)
    plugin = f"set runtimepath^={REPOSITORY / 'clients/nvim'}"
    editor = [EDITORS / "bin/nvim", "--clean", "-n", "--cmd", plugin, "-S", home / "pose.lua"]
    terminal = ["xterm", "-tn", "xterm-256color", "-u8", "-b", "0", "-bw", "0", "-fa", "DejaVu Sans Mono"]
    screen = ["Xvfb", "-displayfd", "1", "-nolisten", "tcp", "-screen", "0", "1400x900x24"]
    with subprocess.Popen(screen, stdout=subprocess.PIPE, text=True) as xvfb:
        try:
            display = f":{xvfb.stdout.readline().strip()}"
            command = [*terminal, "-display", display, "-fs", "11", "-geometry", "100x24", "-e", *editor]
            subprocess.Popen(command, cwd=workspace, env=env | {"LC_ALL": "C.UTF-8"})
            deadline = time.monotonic() + PATIENCE
            while not (workspace / "posed").exists() and time.monotonic() < deadline:
                time.sleep(0.2)
            picture = ImageGrab.grab(xdisplay=display)
            return picture.crop(picture.getbbox())
        finally:
            xvfb.terminate()


def report(workspace: Path, home: Path, env: dict[str, str]) -> Image.Image:
    page_file, examples = home / "report.html", REPOSITORY / "examples"
    subprocess.run(["tell", "report", examples, "-o", page_file], env=env, check=True)
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        page = browser.new_page(viewport={"width": 1200, "height": 860})
        page.goto(page_file.as_uri())
        return Image.open(io.BytesIO(page.screenshot()))


if __name__ == "__main__":
    for take in (neovim, vscode, report):
        with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder:
            home, workspace = Path(folder), Path(folder, "bakery")
            workspace.mkdir()
            (workspace / "notes.md").write_text(NOTES, encoding="utf-8")
            picture = take(workspace, home, environment(home) | {"TELL_CACHE_DIR": str(cache_dir())})
            small = picture.convert("RGB").quantize(256, Image.Quantize.FASTOCTREE, dither=Image.Dither.NONE)
            small.save(REPOSITORY / f"docs/images/{take.__name__}.png", optimize=True)

;;; Does what a writer would do in Emacs, and prints what it saw for test_emacs.py.  -*- lexical-binding: t -*-

(require 'eglot)
(require 'json)
(load (expand-file-name "init.el"))

(defun wait-for (look)
  (with-timeout (90 (error "Gave up waiting for %S" look))
    (while (not (funcall look))
      (accept-process-output nil 0.05))))

(defun underlined (words)
  (seq-find (lambda (found) (string-search words (flymake-diagnostic-text found))) (flymake-diagnostics)))

(defun choose (title)
  (let ((actions (eglot-code-actions (point) (1+ (point)))))
    (eglot-execute (eglot-current-server)
                   (seq-find (lambda (action) (string-prefix-p title (plist-get action :title))) actions))))

(find-file "draft.txt")
(let ((eglot-sync-connect 90)) (apply #'eglot (eglot--guess-contact)))
(flymake-start)
(wait-for (lambda () (underlined "house.zebra")))
(wait-for (lambda () (underlined "note.")))

(goto-char (flymake-diagnostic-beg (underlined "house.zebra")))
(let* ((word (thing-at-point 'word t))
       (answer (jsonrpc-request (eglot-current-server) :textDocument/hover (eglot--TextDocumentPositionParams)))
       (hover (eglot--hover-info (plist-get answer :contents))))
  (choose "Turn off house.zebra")
  (wait-for (lambda () (not (underlined "house.zebra"))))
  (choose "Undo")
  (wait-for (lambda () (underlined "house.zebra")))
  (choose "Replace")
  (princ (json-encode (list :word word :hover hover :text (buffer-string)))))

-- `text` in pieces: each pattern in it, and what stands between them.
extractAll(text, '(?:\\([^)]*\\)|[^ ,;])+|[ ,;]+')

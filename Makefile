# OpenBench's contract: `make EXE=NAME [EVALFILE=PATH]` leaves the program as NAME. Otherwise use cargo.
EXE ?= engine
SUFFIX := $(if $(filter Windows_NT,$(OS)),.exe)

.PHONY: all
all:
	GAMEHOUSE_CHESS_NET="$(if $(EVALFILE),$(abspath $(EVALFILE)))" cargo build --release --locked --target-dir target
	cp "target/release/engine$(SUFFIX)" "$(EXE:.exe=)$(SUFFIX)"

# `make test-latex` compiles every chapter in both languages; IDS="hmm asia" names others.
.PHONY: test-latex
test-latex: $(BUILD)/fieldwork
	@sh tests/latex/compile.sh $(BUILD)/latex tests/latex/awkward-names.fw $(or $(IDS),$(CHAPTERS))

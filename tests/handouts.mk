# `make test-handouts` compiles a sheet with every kind of problem, and its solutions, in each
# language. It needs texlive-xetex, texlive-lang-chinese, texlive-pictures,
# texlive-latex-recommended and lmodern.
.PHONY: test-handouts
test-handouts: $(BUILD)/handouts/en.pdf $(BUILD)/handouts/zh.pdf

$(BUILD)/handouts/%.pdf: $(BUILD)/fieldwork
	@mkdir -p $(@D)
	@echo "  TEX $@"
	@$< sheets --lang $* -o $(@D)/$*.tex
	@cd $(@D) && xelatex -halt-on-error -interaction=nonstopmode $*.tex >$*.out || \
	    { tail -n 30 $*.out; exit 1; }
	@! grep 'Missing character' $(@D)/$*.log

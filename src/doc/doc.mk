# The style sheet and the LaTeX preamble are built into the program, as lists of bytes.
$(BUILD)/generated/%.inc: src/doc/%
	@mkdir -p $(@D)
	@od -An -v -tu1 $< | sed 's/[0-9][0-9]*/&,/g' >$@

$(BUILD)/obj/src/doc/html.o $(BUILD)/tidy/src/doc/html.ok: $(BUILD)/generated/page.css.inc
$(BUILD)/obj/src/doc/latex.o $(BUILD)/tidy/src/doc/latex.ok: $(BUILD)/generated/preamble.tex.inc

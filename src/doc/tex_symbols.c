/* TeX's names for characters. All are in amsmath or amssymb, and in KaTeX and MathJax. */
#include "doc/tex_private.h"

typedef struct {
    int32_t c;
    const char *command;
} entry;

/* clang-format off */
static const entry symbols[] = {
    {U'¬', "\\neg"}, {U'±', "\\pm"}, {U'µ', "\\mu"}, {U'·', "\\cdot"}, {U'×', "\\times"},
    {U'÷', "\\div"}, {U'Α', "\\mathrm{A}"}, {U'Β', "\\mathrm{B}"}, {U'Γ', "\\Gamma"},
    {U'Δ', "\\Delta"}, {U'Ε', "\\mathrm{E}"}, {U'Ζ', "\\mathrm{Z}"}, {U'Η', "\\mathrm{H}"},
    {U'Θ', "\\Theta"}, {U'Ι', "\\mathrm{I}"}, {U'Κ', "\\mathrm{K}"}, {U'Λ', "\\Lambda"},
    {U'Μ', "\\mathrm{M}"}, {U'Ν', "\\mathrm{N}"}, {U'Ξ', "\\Xi"}, {U'Ο', "\\mathrm{O}"},
    {U'Π', "\\Pi"}, {U'Ρ', "\\mathrm{P}"}, {U'Σ', "\\Sigma"}, {U'Τ', "\\mathrm{T}"},
    {U'Υ', "\\Upsilon"}, {U'Φ', "\\Phi"}, {U'Χ', "\\mathrm{X}"}, {U'Ψ', "\\Psi"},
    {U'Ω', "\\Omega"}, {U'α', "\\alpha"}, {U'β', "\\beta"}, {U'γ', "\\gamma"}, {U'δ', "\\delta"},
    {U'ε', "\\varepsilon"}, {U'ζ', "\\zeta"}, {U'η', "\\eta"}, {U'θ', "\\theta"}, {U'ι', "\\iota"},
    {U'κ', "\\kappa"}, {U'λ', "\\lambda"}, {U'μ', "\\mu"}, {U'ν', "\\nu"}, {U'ξ', "\\xi"},
    {U'ο', "o"}, {U'π', "\\pi"}, {U'ρ', "\\rho"}, {U'ς', "\\varsigma"}, {U'σ', "\\sigma"},
    {U'τ', "\\tau"}, {U'υ', "\\upsilon"}, {U'φ', "\\varphi"}, {U'χ', "\\chi"}, {U'ψ', "\\psi"},
    {U'ω', "\\omega"}, {U'ϑ', "\\vartheta"}, {U'ϕ', "\\phi"}, {U'ϖ', "\\varpi"},
    {U'ϱ', "\\varrho"}, {U'ϵ', "\\epsilon"}, {U'‖', "\\Vert"}, {U'†', "\\dagger"},
    {U'•', "\\bullet"}, {U'…', "\\ldots"}, {U'′', "{}^{\\prime}"}, {U'″', "{}^{\\prime\\prime}"},
    {U'ℋ', "\\mathcal{H}"}, {U'ℒ', "\\mathcal{L}"}, {U'ℓ', "\\ell"}, {U'ℕ', "\\mathbb{N}"},
    {U'ℙ', "\\mathbb{P}"}, {U'ℝ', "\\mathbb{R}"}, {U'ℤ', "\\mathbb{Z}"}, {U'ℱ', "\\mathcal{F}"},
    {U'←', "\\leftarrow"}, {U'↑', "\\uparrow"}, {U'→', "\\to"}, {U'↓', "\\downarrow"},
    {U'↔', "\\leftrightarrow"}, {U'↖', "\\nwarrow"}, {U'↗', "\\nearrow"}, {U'↘', "\\searrow"},
    {U'↙', "\\swarrow"}, {U'↛', "\\nrightarrow"}, {U'↦', "\\mapsto"}, {U'⇄', "\\rightleftarrows"},
    {U'⇍', "\\nLeftarrow"}, {U'⇎', "\\nLeftrightarrow"}, {U'⇏', "\\nRightarrow"},
    {U'⇐', "\\Leftarrow"}, {U'⇒', "\\Rightarrow"}, {U'⇔', "\\Leftrightarrow"},
    {U'⇢', "\\dashrightarrow"}, {U'∀', "\\forall"}, {U'∂', "\\partial"}, {U'∃', "\\exists"},
    {U'∄', "\\nexists"}, {U'∅', "\\varnothing"}, {U'∆', "\\Delta"}, {U'∇', "\\nabla"},
    {U'∈', "\\in"}, {U'∉', "\\notin"}, {U'∋', "\\ni"}, {U'∎', "\\blacksquare"}, {U'∏', "\\prod"},
    {U'∑', "\\sum"}, {U'−', "-"}, {U'∓', "\\mp"}, {U'∖', "\\setminus"}, {U'∗', "\\ast"},
    {U'∘', "\\circ"}, {U'√', "\\surd"}, {U'∝', "\\propto"}, {U'∞', "\\infty"}, {U'∣', "\\mid"},
    {U'∤', "\\nmid"}, {U'∥', "\\parallel"}, {U'∧', "\\wedge"}, {U'∨', "\\vee"}, {U'∩', "\\cap"},
    {U'∪', "\\cup"}, {U'∫', "\\int"}, {U'∴', "\\therefore"}, {U'∵', "\\because"}, {U'∼', "\\sim"},
    {U'≁', "\\nsim"}, {U'≃', "\\simeq"}, {U'≅', "\\cong"}, {U'≈', "\\approx"}, {U'≔', ":="},
    {U'≜', "\\triangleq"}, {U'≠', "\\neq"}, {U'≡', "\\equiv"}, {U'≢', "\\not\\equiv"},
    {U'≤', "\\leq"}, {U'≥', "\\geq"}, {U'≪', "\\ll"}, {U'≫', "\\gg"}, {U'≺', "\\prec"},
    {U'≻', "\\succ"}, {U'⊂', "\\subset"}, {U'⊃', "\\supset"}, {U'⊄', "\\not\\subset"},
    {U'⊆', "\\subseteq"}, {U'⊇', "\\supseteq"}, {U'⊈', "\\nsubseteq"}, {U'⊊', "\\subsetneq"},
    {U'⊕', "\\oplus"}, {U'⊗', "\\otimes"}, {U'⊙', "\\odot"}, {U'⊢', "\\vdash"}, {U'⊤', "\\top"},
    {U'⊥', "\\perp"}, {U'⊨', "\\vDash"}, {U'⋂', "\\bigcap"}, {U'⋃', "\\bigcup"}, {U'⋅', "\\cdot"},
    {U'⋆', "\\star"}, {U'⋮', "\\vdots"}, {U'⋯', "\\cdots"}, {U'⋱', "\\ddots"}, {U'⌈', "\\lceil"},
    {U'⌉', "\\rceil"}, {U'⌊', "\\lfloor"}, {U'⌋', "\\rfloor"}, {U'─', "\\text{---}"},
    {U'■', "\\blacksquare"}, {U'□', "\\square"}, {U'▲', "\\blacktriangle"}, {U'△', "\\triangle"},
    {U'▶', "\\blacktriangleright"}, {U'▼', "\\blacktriangledown"}, {U'◀', "\\blacktriangleleft"},
    {U'◆', "\\blacklozenge"}, {U'◇', "\\lozenge"}, {U'○', "\\circ"}, {U'●', "\\bullet"},
    {U'★', "\\bigstar"}, {U'✓', "\\checkmark"}, {U'✔', "\\checkmark"}, {U'✗', "\\times"},
    {U'✘', "\\times"}, {U'⟂', "\\perp"}, {U'⟦', "[\\mkern-3mu["}, {U'⟧', "]\\mkern-3mu]"},
    {U'⟨', "\\langle"}, {U'⟩', "\\rangle"}, {U'⟵', "\\longleftarrow"}, {U'⟶', "\\longrightarrow"},
    {U'⟸', "\\Longleftarrow"}, {U'⟹', "\\Longrightarrow"}, {U'⟺', "\\Longleftrightarrow"},
    {U'⩽', "\\leqslant"}, {U'⩾', "\\geqslant"}, {U'⫫', "\\perp\\mkern-10mu\\perp"},
};
static const entry accents[] = {
    {0x300, "\\grave"}, {0x301, "\\acute"}, {0x302, "\\hat"}, {0x303, "\\tilde"}, {0x304, "\\bar"},
    {0x305, "\\bar"}, {0x306, "\\breve"}, {0x307, "\\dot"}, {0x308, "\\ddot"}, {0x30c, "\\check"},
    {0x338, "\\not"}, {0x20d7, "\\vec"},
};
/* clang-format on */

static const char *find(int32_t c, const entry *entries, size_t n)
{
    for (size_t k = 0; c >= 0x80 && k < n; k++)
        if (entries[k].c == c)
            return entries[k].command;
    return NULL;
}

const char *fw_tex_symbol(int32_t c)
{
    return find(c, symbols, FW_COUNT(symbols));
}

const char *fw_tex_accent(int32_t c)
{
    return find(c, accents, FW_COUNT(accents));
}

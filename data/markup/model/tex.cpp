#include "ogive/data/markup/model/tex.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "ogive/data/limits.hpp"
#include "ogive/data/markup/model/scanning.hpp"
#include "ogive/data/text/unicode.hpp"

namespace ogive::data {
namespace {

std::string_view take_character(std::string_view& text) {
  return take_bytes(text, text.empty() ? 0 : first_character(text).bytes);
}

constexpr std::string_view kRaised =
    "0=⁰ 1=¹ 2=² 3=³ 4=⁴ 5=⁵ 6=⁶ 7=⁷ 8=⁸ 9=⁹ +=⁺ -=⁻ −=⁻ –=⁻ ==⁼ (=⁽ )=⁾ a=ᵃ b=ᵇ c=ᶜ d=ᵈ e=ᵉ f=ᶠ g=ᵍ h=ʰ i=ⁱ j=ʲ k=ᵏ "
    "l=ˡ m=ᵐ n=ⁿ o=ᵒ p=ᵖ r=ʳ s=ˢ t=ᵗ u=ᵘ v=ᵛ w=ʷ x=ˣ y=ʸ z=ᶻ T=ᵀ";
constexpr std::string_view kLowered =
    "0=₀ 1=₁ 2=₂ 3=₃ 4=₄ 5=₅ 6=₆ 7=₇ 8=₈ 9=₉ +=₊ -=₋ −=₋ –=₋ ==₌ (=₍ )=₎ a=ₐ e=ₑ h=ₕ i=ᵢ j=ⱼ k=ₖ l=ₗ m=ₘ n=ₙ o=ₒ p=ₚ "
    "r=ᵣ s=ₛ t=ₜ u=ᵤ v=ᵥ x=ₓ";
constexpr std::string_view kTexSymbols =
    "alpha=α beta=β gamma=γ delta=δ epsilon=ε varepsilon=ε zeta=ζ eta=η theta=θ vartheta=ϑ iota=ι kappa=κ lambda=λ "
    "mu=μ nu=ν xi=ξ pi=π rho=ρ sigma=σ tau=τ upsilon=υ phi=φ varphi=φ chi=χ psi=ψ omega=ω Gamma=Γ Delta=Δ Theta=Θ "
    "Lambda=Λ Xi=Ξ Pi=Π Sigma=Σ Phi=Φ Psi=Ψ Omega=Ω times=× cdot=· div=÷ pm=± mp=∓ le=≤ leq=≤ leqslant=≤ ge=≥ geq=≥ "
    "geqslant=≥ lt=< gt=> ne=≠ neq=≠ ll=≪ gg=≫ approx=≈ equiv=≡ cong=≅ sim=∼ simeq=≃ propto=∝ infty=∞ partial=∂ "
    "nabla=∇ sum=∑ prod=∏ int=∫ iint=∬ oint=∮ in=∈ notin=∉ subset=⊂ subseteq=⊆ supset=⊃ supseteq=⊇ cup=∪ cap=∩ "
    "setminus=∖ emptyset=∅ varnothing=∅ forall=∀ exists=∃ neg=¬ lnot=¬ land=∧ wedge=∧ lor=∨ vee=∨ oplus=⊕ otimes=⊗ "
    "to=→ rightarrow=→ longrightarrow=→ leftarrow=← gets=← leftrightarrow=↔ Rightarrow=⇒ implies=⇒ Leftarrow=⇐ "
    "Leftrightarrow=⇔ iff=⇔ mapsto=↦ rightleftharpoons=⇌ uparrow=↑ downarrow=↓ angle=∠ triangle=△ perp=⊥ parallel=∥ "
    "circ=∘ degree=° prime=′ ast=* star=⋆ bullet=• ldots=… dots=… cdots=⋯ therefore=∴ hbar=ℏ ell=ℓ langle=⟨ rangle=⟩ "
    "lfloor=⌊ rfloor=⌋ lceil=⌈ rceil=⌉ lbrack=[ rbrack=] lbrace={ rbrace=} mid=| vert=| lvert=| rvert=| |=‖ "
    "backslash=\\ textbackslash=\\ textasciicircum=^ textasciitilde=~ !=";
constexpr std::string_view kTexAccents =
    "bar=\u0304 overline=\u0305 hat=\u0302 widehat=\u0302 vec=\u20d7 overrightarrow=\u20d7 dot=\u0307 ddot=\u0308 "
    "tilde=\u0303 underline=\u0332 cancel=\u0336 not=\u0338";

/// In brackets, unless it is one number or one name.
std::string as_operand(const std::string& text) {
  const bool number = std::ranges::all_of(text, [](char c) { return scan::is_digit(c) || c == '.'; });
  const bool name = std::ranges::all_of(text, [](char c) { return scan::is_letter(c) || !scan::is_ascii(c); }) &&
                    !mentions_any(text, {"×", "·", "−", "±"});
  return number || name ? text : '(' + text + ')';
}

class TexSpeller {
 public:
  explicit TexSpeller(std::string_view tex) : rest_(tex) {}

  std::string until(char end) {
    std::string text;
    while (!rest_.empty() && rest_.front() != end) {
      const std::string part = atom();
      // Else 2\frac{1}{2} would read as 21/2.
      const bool joins = !text.empty() && !part.empty() && scan::is_digit(text.back()) &&
                         scan::is_digit(part.front()) && part.size() > 1;
      text += joins ? " " : "";
      text += part == " " && text.ends_with(' ') ? "" : part;
    }
    take_character(rest_);
    return text;
  }

 private:
  std::string argument() {
    scan::take_while(rest_, scan::is_space);
    return std::string(trim(atom()));
  }

  std::string atom() {
    const std::string_view first = take_character(rest_);
    if (depth_ >= limits::kNesting) {
      return std::string(first);
    }
    ++depth_;
    std::string text = first == "{"                   ? until('}')
                       : first == "\\"                ? command()
                       : first == "^"                 ? script(Script::super)
                       : first == "_"                 ? script(Script::sub)
                       : first == "&" || first == "~" ? " "
                                                      : std::string(first);
    --depth_;
    return text;
  }

  std::string script(Script script) {
    std::string text = argument();
    if (text == "∘" || text == "′") {
      return text == "∘" ? "°" : text;
    }
    std::string tight = text;
    std::erase(tight, ' ');
    std::string_view others = text;
    take_character(others);
    return script_characters(tight, script)
        .value_or((script == Script::sub ? "_" : "^") + (others.empty() ? text : '(' + text + ')'));
  }

  std::string command() {
    static const Spellings kSymbols(kTexSymbols);
    static const Spellings kAccents(kTexAccents);
    static const Spellings kSets("N=ℕ Z=ℤ Q=ℚ R=ℝ C=ℂ");
    const std::string_view word = scan::take_while(rest_, scan::is_letter);
    const std::string_view name = word.empty() ? take_character(rest_) : word;
    if (const std::optional<std::string> symbol = kSymbols[name]) {
      return *symbol;
    }
    if (const std::optional<std::string> accent = kAccents[name]) {
      return as_operand(argument()) + *accent;
    }
    if (scan::is_any(name, {"frac", "dfrac", "tfrac", "cfrac", "binom"})) {
      const std::string above = argument();
      const std::string below = argument();
      const bool followed = !rest_.empty() && is_alphanumeric(rest_.front());
      return name == "binom" ? fmt::format("C({}, {})", above, below)
                             : fmt::format("{}/{}{}", as_operand(above), as_operand(below), followed ? " " : "");
    }
    if (name == "sqrt") {
      const std::string degree = scan::take(rest_, {"["}) ? until(']') : "";
      return script_characters(degree, Script::super).value_or('(' + degree + ')') + "√" + as_operand(argument());
    }
    if (name == "mathbb") {
      const std::string letter = argument();
      return kSets[letter].value_or(letter);
    }
    if (name == "begin" || name == "end") {
      const std::string kind = argument();
      if (name == "begin" && kind == "array") {
        argument();
      }
      return !kind.ends_with("matrix") ? "" : kind.starts_with('v') ? "|" : name == "begin" ? "[" : "]";
    }
    if (scan::is_any(name, {"left", "right", "big", "bigl", "bigr", "bigg", "middle"})) {
      rest_.remove_prefix(rest_.starts_with('.') ? 1 : 0);
      return "";
    }
    if (scan::starts(name, {"text", "math"}) ||
        scan::is_any(name, {"operatorname", "boldsymbol", "mbox", "boxed", "displaystyle", "limits", "rm", "hline"})) {
      return "";
    }
    if (scan::is_any(name, {",", ";", ":", "quad", "qquad", "\\"})) {
      return name == "\\" ? "; " : " ";
    }
    if (word.empty() || is_tex_function(name)) {
      return std::string(name) + (!word.empty() && rest_.starts_with('\\') ? " " : "");
    }
    std::string typed = fmt::format("\\{}", name);
    while (rest_.starts_with('{')) {
      typed += '{' + atom() + '}';
    }
    return typed;
  }

  std::string_view rest_;
  std::size_t depth_ = 0;
};

/// Takes a run of raised or lowered characters, and returns the ordinary ones.
std::string take_script(std::string_view& text, Script script) {
  static const Spellings kFromRaised(kRaised, true);
  static const Spellings kFromLowered(kLowered, true);
  std::string ordinary;
  std::string_view rest = text;
  while (const auto found = (script == Script::sub ? kFromLowered : kFromRaised)[take_character(rest)]) {
    ordinary += *found;
    text = rest;
  }
  return ordinary;
}

}  // namespace

Spellings::Spellings(std::string_view table, bool reversed) {
  for (const std::string& pair : split(table, ' ')) {
    const std::string name = pair.substr(0, pair.find('=', 1));
    const std::string value = pair.substr(name.size() + 1);
    values_.emplace(reversed ? value : name, reversed ? name : value);
  }
}

std::optional<std::string> Spellings::operator[](std::string_view name) const {
  const auto found = values_.find(name);
  return found == values_.end() ? std::nullopt : std::optional(found->second);
}

std::string tex_command(std::string_view name, scan::Words arguments) {
  return fmt::format("\\{}{{{}}}", name, fmt::join(arguments, "}{"));
}

bool is_tex_function(std::string_view name) {
  static const std::vector<std::string> kNames =
      split("sin cos tan cot sec csc arcsin arccos arctan sinh cosh tanh log ln lg exp lim min max det gcd", ' ');
  return std::ranges::find(kNames, name) != kNames.end();
}

std::optional<std::string> script_characters(std::string_view text, Script script) {
  static const Spellings kToRaised(kRaised);
  static const Spellings kToLowered(kLowered);
  std::string characters;
  while (!text.empty()) {
    const auto found = (script == Script::sub ? kToLowered : kToRaised)[take_character(text)];
    if (!found) {
      return std::nullopt;
    }
    characters += *found;
  }
  return characters;
}

std::string script_tex(std::string_view tex, Script script) {
  return fmt::format("{}{{{}}}", script == Script::sub ? '_' : '^', trim(tex));
}

std::string text_to_tex(std::string_view text) {
  static const Spellings kEscapes(
      R"({=\{ }=\} $=\$ %=\% &=\& #=\# _=\_ \=\backslash{} ^=\text{\textasciicircum} ~=\sim{} `=' −=- –=-)");
  std::string tex;
  while (!text.empty()) {
    if (const std::string_view word = scan::take_while(text, scan::is_letter); !word.empty()) {
      const bool spaced = text.size() > 1 && text[0] == ' ' && scan::is_letter(text[1]);
      tex += word.size() > 2 || spaced ? fmt::format("\\text{{{}{}}}", word, spaced ? " " : "") : std::string(word);
    } else if (const std::string raised = take_script(text, Script::super); !raised.empty()) {
      tex += script_tex(raised, Script::super);
    } else if (const std::string lowered = take_script(text, Script::sub); !lowered.empty()) {
      tex += script_tex(lowered, Script::sub);
    } else {
      const std::string_view character = take_character(text);
      tex += kEscapes[character].value_or(std::string(character));
    }
  }
  return tex;
}

std::string readable_tex(std::string_view tex) { return std::string(trim(TexSpeller(tex).until('\0'))); }

bool looks_like_tex(std::string_view text) {
  text = trim(text);
  std::size_t letters = 0;
  bool has_word = false;
  for (std::size_t at = 0; at < text.size(); ++at) {
    const char next = at + 1 < text.size() ? text[at + 1] : ' ';
    if ((text[at] == '\\' && scan::is_letter(next)) || (text[at] == '_' && next == '{') ||
        (text[at] == '^' && (at == 0 || text[at - 1] != '['))) {
      return true;
    }
    letters = scan::is_letter(text[at]) ? letters + 1 : 0;
    has_word = has_word || letters > 2;
  }
  const bool has_sign = text.size() > 2 && text.substr(1, text.size() - 2).find_first_of("=+<>_(") != scan::kNowhere;
  const bool unfinished = !text.empty() && is_one_of(text.back(), "=+<>_(");
  return !has_word && !unfinished && (has_sign || (text.size() == 1 && letters == 1));
}

bool binds_dollar(char neighbour) { return is_alphanumeric(neighbour) || is_one_of(neighbour, "{(_"); }

}  // namespace ogive::data

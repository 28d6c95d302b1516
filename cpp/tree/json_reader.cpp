#include "tree/json_reader.hpp"

#include <array>
#include <numeric>

#include "common/text.hpp"
#include "tree/json_cursor.hpp"
#include "tree/messages.hpp"
#include "tree/reals.hpp"

namespace bestmove::tree {
namespace {

constexpr std::size_t kLongestName = 1000;

enum class Field { kChildren, kName, kPlayer, kValue, kProbability, kPosition };
constexpr std::array<std::string_view, 6> kFields{"children", "name",        "player",
                                                  "value",    "probability", "position"};

/// The length of the longest subsequence that two words share.
std::size_t likeness(std::string_view typed, std::string_view known) {
  std::vector<std::size_t> row(known.size() + 1);
  for (const char letter : typed) {
    for (std::size_t i = known.size(); i > 0; --i) {
      if (known[i - 1] == letter) row[i] = row[i - 1] + 1;
    }
    std::partial_sum(row.begin(), row.end(), row.begin(),
                     [](std::size_t left, std::size_t right) { return std::max(left, right); });
  }
  return row.back();
}

std::string advice_on_field(std::string_view key) {
  const std::string typed = lower_case(key.substr(0, 40));
  for (const std::string_view field : kFields) {
    if (4 * likeness(typed, field) > typed.size() + field.size()) {
      return "Did you mean " + quote(field) + "?";
    }
  }
  return "A node may have: " + join({kFields.begin(), kFields.end()}) +
         ". To give a map of names, send it as text.";
}

/// The value of all of `text`, or kMissing.
double decimal(std::string_view text) {
  text = trim(text);
  double value = kMissing;
  const char* const end = text.data() + text.size();
  return real_from_chars(text.data(), end, value).ptr == end ? value : kMissing;
}

/// The value of text such as "1/3" or "0.25", or kMissing.
double fraction(std::string_view text) {
  const auto slash = text.find('/');
  if (slash == text.npos) return decimal(text);
  return decimal(text.substr(0, slash)) / decimal(text.substr(slash + 1));
}

/// The infinity that `word` spells, or kMissing.
double infinity(std::string_view word) {
  double sign = 1;
  for (const std::string_view mark : {"+", "-", "\u2212"}) {
    if (!word.starts_with(mark)) continue;
    word.remove_prefix(mark.size());
    sign = mark == "+" ? 1 : -1;
    break;
  }
  const std::string lower = lower_case(word);
  return lower == "inf" || lower == "infinity" || lower == "\u221e" ? sign * kInfinity : kMissing;
}

class Reader {
 public:
  Reader(std::string_view json, const char* field, Ticker& ticker)
      : json_(json, field), field_(field), most_values_(json.size() / 2 + 1), ticker_(ticker) {}

  StoredTree read_tree(Player first) {
    tree_.reserve(std::min(most_values_, kMaxStoredNodes));
    read_node();
    json_.expect_end();
    if (!std::isnan(tree_.probability(tree_.root()))) {
      throw invalid_tree("The root has a probability, but only a chance node's children may.");
    }
    tree_.finish(first, ticker_);
    return std::move(tree_);
  }

  std::vector<double> read_leaves() {
    std::vector<double> leaves;
    leaves.reserve(std::min(most_values_, kMaxStoredLeaves));
    if (!json_.accept('[')) throw invalid_tree("The leaves must be a list of numbers.", field_);
    read_items([&] {
      if (leaves.size() == kMaxStoredLeaves) refuse_size(kMaxStoredLeaves, " leaves");
      if (json_.peek() == '[') refuse("is a list, but \"branching\" needs one flat list of leaves");
      leaves.push_back(read_value());
    });
    json_.expect_end();
    if (leaves.empty()) throw invalid_tree("The list of leaves is empty.", field_);
    return leaves;
  }

 private:
  using Node = StoredTree::Node;

  void read_node() {
    if (tree_.size() == kMaxStoredNodes) refuse_size(kMaxStoredNodes, " nodes");
    const char next = json_.peek();
    if (next == '[' || next == '{') {
      read_compound_node();
    } else {
      tree_.open(read_value());
    }
  }

  void read_compound_node() {
    const Node node = tree_.open();
    json_.peek() == '[' ? read_children(node) : read_fields(node);
    if (tree_.is_leaf(node) && std::isnan(tree_.value(node))) {
      refuse("is empty: it needs children or a value", tree_.name(node));
    }
  }

  void read_children(Node node) {
    if (!json_.accept('[')) refuse("needs a list as its \"children\"", tree_.name(node));
    read_items([&] { read_node(); });
    tree_.close(node);
  }

  /// Reads the rest of a list whose bracket is open, keeping `path_` on the item.
  void read_items(auto&& read_item) {
    if (json_.accept(']')) return;
    if (path_.size() == kMaxDepth) refuse_size(kMaxDepth, " levels");
    path_.push_back(0);
    do {
      ticker_.tick();
      read_item();
      ++path_.back();
    } while (json_.accept(','));
    json_.expect(']', "a comma or ]");
    path_.pop_back();
  }

  void read_fields(Node node) {
    json_.expect('{', "{");
    if (json_.accept('}')) return;
    std::array<bool, kFields.size()> seen{};
    do {
      const Field field = read_key(seen);
      if (json_.accept("null")) continue;
      field == Field::kChildren ? read_children(node) : read_detail(node, field);
    } while (json_.accept(','));
    json_.expect('}', "a comma or }");
  }

  // This and the next are kept out of the recursion, whose frames must stay small.
  [[gnu::noinline]] Field read_key(std::array<bool, kFields.size()>& seen) {
    const std::string key = json_.read_string();
    json_.expect(':', "a colon");
    const std::size_t index = std::find(kFields.begin(), kFields.end(), key) - kFields.begin();
    if (index == kFields.size()) {
      throw Error("unknown_field",
                  "Unknown field " + quote(key) + " in " + describe_node(path_, std::nullopt) +
                      ". " + advice_on_field(key),
                  field_);
    }
    if (std::exchange(seen[index], true)) refuse("has " + quote(key) + " twice");
    return static_cast<Field>(index);
  }

  [[gnu::noinline]] void read_detail(Node node, Field field) {
    if (field == Field::kValue) tree_.set_value(node, read_value());
    if (field == Field::kName) tree_.set_name(node, read_name());
    if (field == Field::kPlayer) tree_.set_player(node, read_player());
    if (field == Field::kProbability) tree_.set_probability(node, read_probability());
    if (field == Field::kPosition) skip_position();
  }

  /// A game's search tree has one at each node, for whoever draws it.
  void skip_position() {
    if (json_.peek() != '"') refuse("needs a string as its \"position\"");
    json_.read_string();
  }

  double read_value() { return json_.at_number() ? json_.read_number() : read_infinity(); }

  /// Python's JSON writes infinities as bare words, so those are read too.
  [[gnu::noinline]] double read_infinity() {
    if (json_.peek() == '"') {
      const std::string word = json_.read_string();
      if (const double value = infinity(word); !std::isnan(value)) return value;
      refuse("must be a number, \"inf\" or \"-inf\", not the text " + quote(word));
    }
    if (json_.accept("Infinity")) return kInfinity;
    if (json_.accept("-Infinity")) return -kInfinity;
    for (const char* word : {"NaN", "true", "false", "null"}) {
      if (json_.accept(word)) refuse(std::string("must be a number, not ") + word);
    }
    if (json_.peek() == '[') refuse("must be a number, not a list");
    if (json_.peek() == '{') refuse("must be a number, not an object");
    json_.fail_expecting("a value");
  }

  std::string read_name() {
    if (json_.peek() != '"') refuse("needs a string as its \"name\"");
    std::string name = json_.read_string();
    if (name.size() > kLongestName) refuse_size(kLongestName, " bytes in a name");
    return name;
  }

  Player read_player() {
    const std::string word = json_.peek() == '"' ? lower_case(json_.read_string()) : "";
    if (word == "max") return Player::kMax;
    if (word == "min") return Player::kMin;
    if (word == "chance") return Player::kChance;
    refuse("needs \"max\", \"min\" or \"chance\" as its \"player\"");
  }

  double read_probability() {
    const double probability = json_.at_number()     ? json_.read_number()
                               : json_.peek() == '"' ? fraction(json_.read_string())
                                                     : kMissing;
    if (probability >= 0 && probability <= 1) return probability;
    refuse("needs a number from 0 to 1, or a fraction such as \"1/3\", as its \"probability\"");
  }

  /// `fault` continues a sentence whose subject is the node being read.
  [[noreturn]] void refuse(std::string_view fault,
                           std::optional<std::string_view> name = {}) const {
    std::string sentence = describe_node(path_, name).append(" ").append(fault).append(".");
    sentence.front() = 'T';
    throw invalid_tree(sentence, field_);
  }

  [[noreturn]] void refuse_size(std::size_t limit, const char* unit) const {
    throw too_large("A tree may have at most " + with_commas(limit) + unit + ".", field_);
  }

  JsonCursor json_;
  const char* field_;
  std::size_t most_values_;
  Ticker& ticker_;
  StoredTree tree_;
  Path path_;
};

}  // namespace

StoredTree read_tree(std::string_view json, Player first, Ticker& ticker) {
  return Reader(json, "tree", ticker).read_tree(first);
}

std::vector<double> read_leaves(std::string_view json, Ticker& ticker) {
  return Reader(json, "leaves", ticker).read_leaves();
}

}  // namespace bestmove::tree

#include "frontend/ast/unit.h"

#include "midend/ir/abi.h"

namespace frontend {

TranslationUnit::TranslationUnit(const Options& options, const ir::Abi& abi)
    : features(featuresOf(options.dialect)),
      types({!options.unsignedChar, abi.dataModel().isWideCharSigned, abi.dataModel().isLongDoubleX87}) {}

}  // namespace frontend

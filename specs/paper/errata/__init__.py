"""Where the paper is wrong as printed. Each list belongs to one claim, and follows the witnesses that it names."""

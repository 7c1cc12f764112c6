"""What a call cost, from the price list that ships in genai-prices."""

from ..settings import Model


def cost(model: Model, input_tokens: int, output_tokens: int, cached: int) -> float | None:
    """Return a call's price in US dollars, or None where the provider's is not known."""
    if not model.leaves_machine or not input_tokens:
        return None
    from genai_prices import Usage, calc_price  # a large table, and only a provider needs it

    usage = Usage(input_tokens=input_tokens, output_tokens=output_tokens, cache_read_tokens=cached)
    try:
        return float(calc_price(usage, model.name, provider_api_url=model.base_url).total_price)
    except (LookupError, ValueError):
        return None

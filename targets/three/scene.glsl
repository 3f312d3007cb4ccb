@if as_data
@insert motion
@end
